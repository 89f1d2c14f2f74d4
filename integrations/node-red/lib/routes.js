/** @import { Request, RequestHandler, Response } from "express" */
/** @import { NodeAPI } from "node-red" */
/** @import { Job, State } from "../types" */
/** @import { Commands } from "./commands" */

/**
 * @typedef {object} Deployed What the editor can do with a deployed node.
 * @property {State} state
 * @property {() => void} run
 * @property {() => Promise<void>} cancel
 */

/**
 * Adds the editor's routes. Those that open a path or touch a run need the permission to write.
 *
 * @param {NodeAPI} RED
 * @param {Commands} commands
 * @param {Map<string, Deployed>} deployed
 */
function addRoutes(RED, commands, deployed) {
  const read = RED.auth.needsPermission("batchagg.read");
  const write = [RED.auth.needsPermission("batchagg.write"), requireJson];

  /** @type {(action: (node: Deployed) => unknown) => RequestHandler} */
  const onNode = (action) => async (request, response) => {
    const node = deployed.get(request.params.id);
    if (node) {
      await action(node);
      response.json(node.state);
    } else {
      response.status(404).json({ message: "Cannot find this node in the running flows. Deploy it first." });
    }
  };

  RED.httpAdmin.get(
    "/batchagg/options",
    read,
    query((_, signal) => commands.options(signal)),
  );
  RED.httpAdmin.post(
    "/batchagg/columns",
    write,
    query((job, signal) => commands.columns(job, signal)),
  );
  RED.httpAdmin.post(
    "/batchagg/check",
    write,
    query((job, signal) => commands.check(job, signal)),
  );
  RED.httpAdmin.get(
    "/batchagg/nodes/:id",
    read,
    onNode(() => {}),
  );
  RED.httpAdmin.post(
    "/batchagg/nodes/:id/run",
    write,
    onNode((node) => node.run()),
  );
  RED.httpAdmin.post(
    "/batchagg/nodes/:id/cancel",
    write,
    onNode((node) => node.cancel()),
  );
}

/**
 * Answers a question about the job in the request's body. The program ends if the editor stops waiting.
 *
 * @param {(job: Job, signal: AbortSignal) => Promise<object>} answer
 * @returns {RequestHandler}
 */
function query(answer) {
  return (request, response) => {
    const controller = new AbortController();
    response.on("close", () => controller.abort());
    answer(request.body, controller.signal).then(
      (body) => response.json(body),
      () => response.end(),
    );
  };
}

/**
 * Another site's page can post a form to this server, but not JSON.
 *
 * @param {Request} request
 * @param {Response} response
 * @param {() => void} next
 */
function requireJson(request, response, next) {
  if (request.is("application/json")) {
    next();
  } else {
    response.status(415).json({ message: "Invalid request: expected JSON." });
  }
}

module.exports = { addRoutes };
