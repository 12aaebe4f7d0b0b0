// A JupyterLite extension. It joins the app to what arrival.js has begun.

(() => {
  const WIDGET = "application/vnd.jupyter.widget-view+json";
  const SITE = new URL("../../..", document.currentScript.src);
  // The kernel would install each of these that it was not told is there.
  const INSTALLED = "micropip piplite ipykernel comm pyodide-kernel jedi ipython".split(" ");
  const page = window.klondikeSite;

  function addKernel(specs, PyodideKernel, contentsManager) {
    class Kernel extends PyodideKernel {
      initWorker() {
        return page.takeWorker();
      }
    }
    const options = {
      contentsManager,
      pyodideUrl: new URL("python/python.js", SITE).href,
      loadPyodideOptions: { packages: INSTALLED },
      disablePyPIFallback: true,
      mountDrive: false,
    };
    specs.register({
      spec: {
        name: "python3",
        display_name: "Python",
        language: "python",
        argv: [],
        resources: {},
      },
      create: async (own) => new Kernel({ ...own, ...options }),
    });
  }

  // What tutor/launcher/pictures.py does on a server.
  function keepPictures(contents) {
    const save = contents.save.bind(contents);
    contents.save = (path, model) => {
      for (const { outputs = [] } of model?.content?.cells ?? []) {
        for (const { data } of outputs) if (data?.["text/html"]) delete data[WIDGET];
      }
      return save(path, model);
    };
  }

  /** The address names the open notebook, for a reload, a bookmark and Back. */
  async function followAddress({ commands, shell, restored }) {
    const named = () => new URLSearchParams(location.search).get("path");
    shell.currentChanged.connect(() => {
      const path = shell.currentWidget?.context?.path;
      if (!path) return;
      page.opened(path);
      const address = `?${new URLSearchParams({ path })}`;
      if (!named()) history.replaceState(null, "", address);
      else if (named() !== path) history.pushState(null, "", address);
    });
    await restored;
    shell.mode = "single-document";
    page.open = (path) => commands.execute("docmanager:open", { path });
    if (named()) await page.open(named()).catch(page.missing);
  }

  /** The preview goes once there is something better to see. */
  function awaitLesson({ commands, shell }) {
    const isShown = ({ context, node } = {}) => {
      const state = node?.dataset.ktLesson;
      if (state === "running") return node.matches("[data-kt-ready], :has(.kt-table)");
      return context && state !== "starting";
    };
    const timer = setInterval(() => {
      // JupyterLab learns which notebook is in front from the focus, which a frame may never get.
      const [first] = shell.widgets("main");
      if (!shell.currentWidget) first?.node.dispatchEvent(new FocusEvent("focus"));
      if (!isShown(shell.currentWidget ?? {}) && !document.querySelector(".jp-Dialog")) return;
      clearInterval(timer);
      const place = page.stepAside();
      if (place && place.path === shell.currentWidget?.context?.path) {
        commands.execute("klondike-tutor:go-to", place);
      }
    }, 50);
  }

  let shared;
  const library = async (name) => (await Object.values(shared[name])[0].get())();

  async function plugin() {
    const [{ IKernelSpecs }, { PyodideKernel }] = await Promise.all(
      ["@jupyterlite/services", "@jupyterlite/pyodide-kernel"].map(library),
    );
    const activate = (app, specs) => {
      addKernel(specs, PyodideKernel, app.serviceManager.contents);
      keepPictures(app.serviceManager.contents);
      followAddress(app);
      app.restored.then(page.labStarted);
      awaitLesson(app);
    };
    return { id: "klondike-site:plugin", autoStart: true, requires: [IKernelSpecs], activate };
  }

  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["klondike-site"] = {
    init(scope) {
      shared = scope;
    },
    async get() {
      const own = await plugin();
      return () => ({ __esModule: true, default: own });
    },
  };
})();
