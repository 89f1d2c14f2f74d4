const channels = require("node:diagnostics_channel");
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

  /** @type {import("express").RequestHandler} */
  httpAdminMiddleware(request, response, next) {
    if (isFromOwnPage(request)) next();
    else response.sendStatus(403);
  },
};

/**
 * There is no login, so only this server's own pages may use it: no other site, and no other name for this address.
 *
 * @param {import("node:http").IncomingMessage} request
 */
function isFromOwnPage(request) {
  const { host = "", origin = `http://${host}` } = request.headers;
  return /^(127\.0\.0\.1|localhost)(:\d+)?$/.test(host) && origin === `http://${host}`;
}

/** @type {(request: import("node:http").IncomingMessage, socket: import("node:stream").Duplex) => void} */
const guardUpgrade = (request, socket) => void (isFromOwnPage(request) || socket.destroy());

// The editor's WebSocket carries debug messages and passes no middleware, and settings are not given the server.
channels.subscribe("net.server.socket", (event) => {
  const { server } = /** @type {{ socket: { server: import("node:http").Server } }} */ (event).socket;
  if (server.listenerCount("upgrade") > 0) server.off("upgrade", guardUpgrade).prependListener("upgrade", guardUpgrade);
});
