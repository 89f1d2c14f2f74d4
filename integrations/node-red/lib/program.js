/** @import { Settings } from "../types" */
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const { createInterface } = require("node:readline");

/** Node-RED gives a node 15 seconds to close. */
const STOP_SECONDS = 10;
/** Enough for a stack trace. spark-submit logs without end. */
const KEPT_LINES = 200;
const PROGRESS_LINE = /^progress\t(\d+)\t(.*)$/;
const SPARK_LOG_LINE = /^(\d\d\/\d\d\/\d\d \d\d:|\{"ts":)/;

/** The program that Node-RED's settings name. Nothing else decides what runs. */
class Program {
  /** @param {Settings} settings */
  constructor({ command = ["batchagg"], directory, stopSeconds = STOP_SECONDS }) {
    this.command = command;
    this.directory = directory;
    this.stopSeconds = stopSeconds;
  }

  /**
   * Runs the program and gives the JSON that it prints. After an abort, it rejects once every process has ended.
   *
   * @param {string[]} args
   * @param {AbortSignal} signal
   * @param {(stage: string, percent: number) => void} [onProgress]
   * @returns {Promise<unknown>}
   */
  async json(args, signal, onProgress) {
    signal.throwIfAborted();
    const child = await this.#start(args);
    /** @type {Buffer[]} */
    const output = [];
    /** @type {string[]} */
    const lines = [];
    child.stdout.on("data", (chunk) => output.push(chunk));
    createInterface({ input: child.stderr }).on("line", (line) => {
      const progress = PROGRESS_LINE.exec(line);
      if (progress) {
        onProgress?.(progress[2], Number(progress[1]));
      } else if (!SPARK_LOG_LINE.test(line) && lines.push(line) > KEPT_LINES) {
        lines.shift();
      }
    });
    const ending = await this.#supervise(child, signal);
    // A run that finished as it was cancelled has published its result, and is reported so.
    if (ending === 0) {
      try {
        return JSON.parse(Buffer.concat(output).toString());
      } catch (cause) {
        throw new Error(`Cannot read what ${this.command[0]} printed. spark-submit must be in client mode.`, { cause });
      }
    }
    signal.throwIfAborted();
    const start = lines.findLastIndex((line) => /^(Cannot|Invalid) /.test(line));
    const heading = `Cannot finish: ${this.command[0]} ended with ${ending}.`;
    throw new Error((start < 0 ? [heading, ...lines] : lines.slice(start)).join("\n"));
  }

  /** @param {string[]} args */
  async #start(args) {
    if (!Array.isArray(this.command) || this.command.length === 0) {
      throw new Error("Invalid batchagg.command in Node-RED's settings: expected a list of the program and its flags.");
    }
    const [file, ...leading] = this.command;
    try {
      // Detached, it leads a process group, and one signal reaches all that it starts.
      const child = spawn(file, [...leading, ...args], {
        cwd: this.directory,
        detached: true,
        stdio: ["ignore", "pipe", "pipe"],
      });
      await once(child, "spawn");
      return child;
    } catch (cause) {
      const { code } = /** @type {NodeJS.ErrnoException} */ (cause);
      throw new Error(
        code === "E2BIG"
          ? "Cannot pass this many columns by name. Use a pattern such as sensor_* or @numeric."
          : `Cannot start ${file} (${code}). Check batchagg.command and batchagg.directory in Node-RED's settings.`,
        { cause },
      );
    }
  }

  /**
   * Waits for the end. An abort asks the group to stop, so that the run removes its files, and later insists.
   *
   * @param {import("node:child_process").ChildProcess} child
   * @param {AbortSignal} signal
   * @returns {Promise<number | string>} the exit status, or the signal's name
   */
  async #supervise(child, signal) {
    /** @type {NodeJS.Timeout | undefined} */
    let timer;
    const terminate = () => signalGroup(child, "SIGTERM");
    const kill = () => signalGroup(child, "SIGKILL");
    const stop = () => {
      terminate();
      timer = setTimeout(kill, this.stopSeconds * 1000);
    };
    process.on("exit", terminate);
    signal.addEventListener("abort", stop);
    if (signal.aborted) stop();
    const [status, signalName] = await once(child, "close");
    process.off("exit", terminate);
    signal.removeEventListener("abort", stop);
    clearTimeout(timer);
    if (signal.aborted) kill();
    return status ?? signalName;
  }
}

/**
 * @param {import("node:child_process").ChildProcess} leader
 * @param {NodeJS.Signals} name
 */
function signalGroup(leader, name) {
  try {
    process.kill(-Number(leader.pid), name);
  } catch {
    // The group has ended already.
  }
}

module.exports = { Program };
