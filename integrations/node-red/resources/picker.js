/** @import { Column } from "../types" */
import { button, count, element } from "./dom.js";

/** The page holds no more rows and chips than these, however many columns there are. Searching finds the rest. */
const MAX_LISTED = 50;
const MAX_CHIPS = 20;

/**
 * @typedef {object} Entry A row of the list.
 * @property {string} text
 * @property {string} detail
 * @property {boolean} [chosen]
 * @property {() => void} pick
 */

/** A searchable list of columns, after the ARIA combobox pattern. It also takes patterns and names it does not know. */
export class Picker {
  /** @type {Entry[]} */
  #entries = [];
  #active = 0;
  #chips = element("span", { class: "batchagg-chips" });
  #list;
  #chosen;
  #single;
  #columns;

  /**
   * @param {string} id
   * @param {"column" | "columns"} kind
   * @param {string[]} chosen
   * @param {() => Column[]} columns
   */
  constructor(id, kind, chosen, columns) {
    this.#chosen = new Set(chosen);
    this.#single = kind === "column";
    this.#columns = columns;
    this.#list = element("ul", {
      id: `${id}-list`,
      role: "listbox",
      tabindex: "-1",
      hidden: "",
      "aria-multiselectable": String(!this.#single),
    });
    this.input = element("input", {
      id,
      type: "text",
      role: "combobox",
      autocomplete: "off",
      "aria-autocomplete": "list",
      "aria-expanded": "false",
      "aria-controls": this.#list.id,
    });
    this.root = element("div", { class: "batchagg-picker" }, this.#chips, this.input, this.#list);
    this.input.addEventListener("input", () => this.#open(0));
    this.input.addEventListener("click", () => this.#open(0));
    this.input.addEventListener("keydown", (event) => this.#onKey(event));
    this.input.addEventListener("blur", () => {
      // What was typed is kept, so that Done never drops it unseen.
      if (this.input.value.trim()) this.#add([this.input.value.trim()]);
      this.#close();
    });
    // A click on the list or a chip must leave the focus in the box.
    this.root.addEventListener("mousedown", (event) => event.target === this.input || event.preventDefault());
    this.#drawChips();
  }

  values() {
    return [...this.#chosen];
  }

  /** Shows columns that arrived while the list was open. */
  refresh() {
    if (!this.#list.hidden) this.#open(0);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const open = !this.#list.hidden;
    if (event.ctrlKey || event.metaKey || event.isComposing) return;
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      this.#open(open ? this.#active + (event.key === "ArrowDown" ? 1 : -1) : 0);
    } else if (event.key === "Enter" && open) {
      this.#entries[this.#active]?.pick();
    } else if (event.key === "Escape" && open) {
      this.input.value = "";
      this.#close();
    } else if (event.key === "Backspace" && this.input.value === "") {
      this.#remove(this.values().slice(-1));
    } else {
      return;
    }
    // The editor has its own use for these keys: Escape closes the whole form.
    event.preventDefault();
    event.stopPropagation();
  }

  #search() {
    const typed = this.input.value.trim();
    const query = typed.toLowerCase();
    const columns = this.#columns();
    const exact =
      columns.find(({ name }) => name === typed) ?? columns.find(({ name }) => name.toLowerCase() === query);
    const others = columns.filter((column) => column !== exact && column.name.toLowerCase().includes(query));
    const starts = (/** @type {Column} */ { name }) => Number(name.toLowerCase().startsWith(query));
    const matches = [...(exact ? [exact] : []), ...others.sort((first, second) => starts(second) - starts(first))];
    /** @type {Entry[]} */
    const entries = matches.slice(0, MAX_LISTED).map(({ name, type }) => {
      const chosen = this.#chosen.has(name);
      return { text: name, detail: type, chosen, pick: () => (chosen ? this.#remove([name]) : this.#add([name])) };
    });
    if (!this.#single && "@numeric".startsWith(query) && typed !== "@numeric") {
      entries.push({ text: "@numeric", detail: "every numeric column", pick: () => this.#add(["@numeric"]) });
    }
    if (typed && !exact) {
      entries.push({ text: typed, detail: "as typed", pick: () => this.#add([typed]) });
    }
    if (!this.#single && typed && matches.length > 1) {
      const pick = () => this.#add(matches.map(({ name }) => name));
      entries.push({ text: `Add all ${count(matches.length, "column")} that match`, detail: "", pick });
    }
    return { entries, unlisted: Math.max(0, matches.length - MAX_LISTED) };
  }

  /** @param {number} active wraps around, so Up from the first row reaches the last */
  #open(active) {
    const { entries, unlisted } = this.#search();
    this.#entries = entries;
    this.#active = (active + entries.length) % entries.length;
    const rows = entries.map(({ text, detail, chosen, pick }, index) => {
      const attributes = { id: `${this.#list.id}-${index}`, role: "option", "aria-selected": String(Boolean(chosen)) };
      const row = element("li", attributes, element("span", {}, text), " ", element("small", {}, detail));
      row.addEventListener("click", pick);
      return row;
    });
    this.#list.replaceChildren(...rows);
    if (unlisted > 0) {
      this.#list.append(element("li", { role: "presentation" }, `${count(unlisted, "more column")}: type to search`));
    }
    this.#list.hidden = false;
    this.input.setAttribute("aria-expanded", "true");
    const current = rows.at(this.#active);
    current?.classList.add("batchagg-active");
    current?.scrollIntoView({ block: "nearest" });
    this.input.setAttribute("aria-activedescendant", current?.id ?? "");
  }

  #close() {
    this.#list.hidden = true;
    this.#list.replaceChildren();
    this.input.setAttribute("aria-expanded", "false");
    this.input.removeAttribute("aria-activedescendant");
  }

  /** @param {string[]} names */
  #add(names) {
    if (this.#single) this.#chosen.clear();
    for (const name of names) this.#chosen.add(name);
    this.#changed();
  }

  /** @param {string[]} names */
  #remove(names) {
    for (const name of names) this.#chosen.delete(name);
    this.#changed();
    this.input.focus();
  }

  #changed() {
    this.input.value = "";
    this.#close();
    this.#drawChips();
    this.root.dispatchEvent(new Event("change", { bubbles: true }));
  }

  #drawChips() {
    const names = this.values();
    const hidden = names.slice(0, -MAX_CHIPS);
    const chips = names.slice(-MAX_CHIPS).map((name) => {
      const remove = button("×", () => this.#remove([name]), {
        class: "",
        tabindex: "-1",
        "aria-label": `Remove ${name}`,
      });
      return element("span", { class: "batchagg-chip" }, element("span", {}, name), remove);
    });
    if (hidden.length > 0) {
      const clear = button("Clear all", () => this.#remove(names), { class: "" });
      chips.unshift(element("span", { class: "batchagg-chip" }, `${count(hidden.length, "more column")}`, clear));
    }
    this.#chips.replaceChildren(...chips);
    this.input.placeholder = names.length > 0 ? "" : "Search columns";
  }
}
