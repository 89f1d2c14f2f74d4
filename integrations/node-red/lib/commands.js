/** @import { Catalogue, Column, Job, Option, Problem, Summary } from "../types" */
/** @import { Program } from "./program" */
const { toArguments, toProblem } = require("./job");

/** Listing columns takes only the options that say how to read, so a half-made job does not stop it. */
const READING_GROUPS = ["input", "text", "spark"];

/** batchagg's commands. Each gives its answer or a problem, and rejects only when it is aborted. */
class Commands {
  /** @type {Option[] | undefined} */
  #options;

  /** @param {Program} program */
  constructor(program) {
    this.program = program;
  }

  /**
   * The options of a job, which are asked for once.
   *
   * @param {AbortSignal} signal
   * @returns {Promise<Catalogue | { problem: Problem }>}
   */
  options(signal) {
    return this.#attempt({}, signal, async (options) => ({ options, readingGroups: READING_GROUPS }));
  }

  /**
   * The columns of a job's input.
   *
   * @param {Job} job
   * @param {AbortSignal} signal
   */
  columns(job, signal) {
    return this.#attempt(job, signal, (options) => {
      const reading = options.filter(({ name, group }) => name in job && READING_GROUPS.includes(group));
      const part = Object.fromEntries(reading.map(({ name }) => [name, job[name]]));
      return this.#listing(["columns", ...toArguments(part, options)], signal);
    });
  }

  /**
   * The columns of a job's result, after every check that needs no run.
   *
   * @param {Job} job
   * @param {AbortSignal} signal
   */
  check(job, signal) {
    return this.#attempt(job, signal, (options) => this.#listing(["--dry-run", ...toArguments(job, options)], signal));
  }

  /**
   * @param {Job} job
   * @param {AbortSignal} signal
   * @param {(stage: string, percent: number) => void} onProgress
   */
  run(job, signal, onProgress) {
    return this.#attempt(job, signal, async (options) => {
      const args = ["--json", "--progress=lines", ...toArguments(job, options)];
      return { summary: /** @type {Summary} */ (await this.program.json(args, signal, onProgress)) };
    });
  }

  /**
   * @param {string[]} args
   * @param {AbortSignal} signal
   */
  async #listing(args, signal) {
    return /** @type {{ columns: Column[] }} */ (await this.program.json([...args, "--json"], signal));
  }

  /**
   * @template T
   * @param {Job} job
   * @param {AbortSignal} signal
   * @param {(options: Option[]) => Promise<T>} action
   * @returns {Promise<T | { problem: Problem }>}
   */
  async #attempt(job, signal, action) {
    try {
      // Callers do not share a process, so that one's abort is not another's failure.
      this.#options ??= /** @type {{ options: Option[] }} */ (
        await this.program.json(["options", "--json"], signal)
      ).options;
      return await action(this.#options);
    } catch (error) {
      signal.throwIfAborted();
      return { problem: toProblem(error, job, this.#options ?? []) };
    }
  }
}

module.exports = { Commands };
