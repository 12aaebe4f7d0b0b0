// The little that JupyterLab asks of a prebuilt extension. The rest is plain modules, unbuilt.

(() => {
  const here = document.currentScript.src;
  // JupyterLab rewrites the address while it starts.
  const arrival = { hash: location.hash, path: location.pathname, state: history.state };
  const loading = import(new URL(document.body.dataset.voila ? "app.js" : "plugin.js", here));
  let shared;
  const library = async (name) => (await Object.values(shared[name])[0].get())();

  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["klondike-tutor"] = {
    init(scope) {
      shared = scope;
    },
    async get() {
      const [{ activate }, { Widget }] = await Promise.all([loading, library("@lumino/widgets")]);
      const plugin = {
        id: "klondike-tutor:lesson",
        autoStart: true,
        activate: (app) => activate(app, Widget, arrival),
      };
      return () => ({ __esModule: true, default: plugin });
    },
  };
})();
