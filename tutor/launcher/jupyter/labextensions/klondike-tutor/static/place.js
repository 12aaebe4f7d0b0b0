// The reader's place: a notebook, a cell, and how far that cell's top is below the window's.
// Each entry of the browser's history holds one, which is what Back, Forward and a reload use.

export const scroller = (panel) => panel.node.querySelector(".jp-WindowedPanel-outer");
const below = (panel, cell) =>
  cell.node.getBoundingClientRect().top - scroller(panel).getBoundingClientRect().top;

export function placeIn(panel) {
  const cell = panel.content.widgets.findLast((each) => below(panel, each) <= 0);
  return { path: panel.context.path, cell: cell?.model.id, top: cell && below(panel, cell) };
}

export function scrollTo(panel, { cell: id, top = 0 }) {
  const cell = panel.content.widgets.find(({ model }) => model.id === id);
  if (cell) scroller(panel).scrollTop += below(panel, cell) - top;
}

export const remember = (place) => history.replaceState({ ...history.state, klondike: place }, "");
export const remembered = (state) => state?.klondike;
