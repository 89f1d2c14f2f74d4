const path = require("node:path");

const checkout = path.resolve(__dirname, "../../..");

module.exports = {
  batchagg: { command: [path.join(checkout, "bin/batchagg")], directory: checkout },
  nodesDir: path.resolve(__dirname, ".."),
  flowFile: "flows.json",
  flowFilePretty: true,
  uiHost: "127.0.0.1",

  // Node-RED looks for updates as part of its telemetry.
  telemetry: { enabled: false, updateNotification: false },
  externalModules: { autoInstall: false, palette: { allowInstall: false }, modules: { allowInstall: false } },
  editorTheme: {
    palette: {
      catalogues: [],
      categories: ["analysis", "common", "function", "network", "sequence", "parser", "storage"],
    },
    tours: false,
  },

  /**
   * There is no login, so only this server's own pages may use it: no other site, and no other name for this address.
   *
   * @type {import("express").RequestHandler}
   */
  httpAdminMiddleware(request, response, next) {
    const { host, origin = `http://${host}` } = request.headers;
    if (["127.0.0.1", "localhost"].includes(request.hostname) && origin === `http://${host}`) {
      next();
    } else {
      response.sendStatus(403);
    }
  },
};
