// My games: the list, and what can be done with each game.
import { h } from "../../front/dom.js";
import { action, actions, aside, closeAction, dayAndTime, note, quietAction } from "./parts.js";
import { request } from "./transfer.js";

export function toggleGames(ui, open = !ui.board.switches.my_games) {
  ui.set({ chosenGame: null });
  ui.table.setSwitch("my_games", open);
}

export function gamesTool(ui) {
  return (
    ui.state.games?.prominent &&
    action("My games", () => toggleGames(ui), {
      class: "kt-button kt-games-tool",
      "aria-expanded": Boolean(ui.board.switches.my_games),
    })
  );
}

export function gamesView(ui) {
  const list = ui.state.games?.list;
  const deleted = list?.deleted && `${list.deleted} is deleted.`;
  ui.speak("games", deleted);
  if (!list) return null;
  const close = closeAction("Close My games", () => toggleGames(ui, false));
  return note(
    { name: "games", title: "My games", close },
    deleted &&
      h(
        "div",
        { class: "kt-games-row" },
        h("span", {}, deleted),
        action("Bring it back", () => ui.send("games", "undelete")),
      ),
    (list.total > list.pageSize || list.found < list.total) && searchView(ui),
    list.found === 0 &&
      aside(list.total ? "No game fits that." : "Each game that you play is kept here."),
    h(
      "ul",
      { class: "kt-games-list" },
      list.rows.map((row) => rowView(ui, row, row.id === list.current)),
    ),
    list.found > list.pageSize && pagesView(ui, list),
  );
}

function searchView(ui) {
  return h("input", {
    class: "kt-input",
    type: "search",
    maxlength: 100,
    "aria-label": "Find a game",
    placeholder: "Find: a number, won, draw 3…",
    oninput: ({ target }) => ui.send("games", "find", { words: target.value }),
  });
}

function pagesView(ui, { page, pageSize, found }) {
  const turn = (by) => () => {
    ui.send("games", "page", { page: page + by });
    ui.table.slots.side.scrollTop = 0;
  };
  const last = Math.min((page + 1) * pageSize, found);
  return h(
    "div",
    { key: "pages", class: "kt-games-row" },
    action("Newer", turn(-1), { off: page === 0 }),
    h("span", { class: "kt-soft" }, `${page * pageSize + 1} to ${last} of ${found}`),
    action("Older", turn(1), { off: last === found }),
  );
}

function rowView(ui, row, onTable) {
  const chosen = ui.local.chosenGame === row.id;
  const choose = ({ currentTarget: { parentElement: item } }) => {
    ui.set({ chosenGame: chosen ? null : row.id });
    requestAnimationFrame(() => item.scrollIntoView({ block: "nearest" }));
  };
  return h(
    "li",
    { key: row.id, "aria-current": onTable || null, title: onTable ? "On the table" : null },
    h(
      "button",
      { type: "button", class: "kt-game", "aria-expanded": chosen, onclick: choose },
      h("strong", {}, row.title),
      h("span", { class: "kt-result", "data-result": row.result }, row.result),
      h("span", { class: "kt-soft kt-when" }, dayAndTime(row.when)),
      h("span", { class: "kt-soft kt-details" }, row.details),
    ),
    chosen && choicesView(ui, row),
  );
}

function choicesView(ui, { id, over, moved }) {
  const send = (what, local) => () => {
    ui.set({ ...local });
    ui.send("games", what, { id });
  };
  return actions(
    action(over ? "Open" : "Resume", send("resume"), { look: over ? "" : "primary" }),
    moved && action("Review", send("review", { tab: "review" }), { look: over ? "primary" : "" }),
    moved && action("Replay", send("replay"), { title: "Step through its moves" }),
    action("Play again", send("again"), { title: "Start the same deal from the beginning" }),
    ui.state.share?.offered && action("Link", send("link", { copied: null })),
    action("Download", () => request(ui, "games", "download", { id })),
    quietAction("Delete", send("delete")),
  );
}
