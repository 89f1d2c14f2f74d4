import { Form } from "./form.js";
import { Sidebar } from "./sidebar.js";

const TYPE = "batchagg";
const sidebar = new Sidebar();
/** @type {Form | undefined} */
let form;

RED.nodes.registerType(TYPE, {
  category: "analysis",
  color: "#9fd0c7",
  inputs: 1,
  outputs: 1,
  defaults: { name: { value: "" }, job: { value: {} } },
  paletteLabel: TYPE,
  // The palette calls this too, with no node.
  icon() {
    return this?.job?.notes ? "font-awesome/fa-sticky-note" : "font-awesome/fa-table";
  },
  label() {
    return (this.name || TYPE) + (this.job.notes ? " *" : "");
  },
  button: {
    /** @this {import("../types").EditorNode} */
    onclick() {
      RED.view.select({ nodes: [this] });
      RED.sidebar.show(TYPE);
      sidebar.run(this);
    },
  },
  oneditprepare() {
    form = new Form(this, /** @type {HTMLElement} */ (document.getElementById("batchagg-form")));
    form.open();
  },
  oneditsave() {
    this.job = form?.job() ?? this.job;
    form?.close();
  },
  oneditcancel: () => form?.close(),
  oneditdelete: () => form?.close(),
  onpaletteadd() {
    RED.sidebar.addTab({
      id: TYPE,
      label: TYPE,
      name: TYPE,
      iconClass: "fa fa-table",
      content: sidebar.root,
      pinned: true,
      enableOnEdit: true,
    });
  },
  onpaletteremove: () => RED.sidebar.removeTab(TYPE),
});

RED.events.on("view:selection-changed", ({ nodes }) => {
  if (nodes?.length === 1 && nodes[0].type === TYPE) sidebar.select(nodes[0]);
});
RED.comms.subscribe(`${TYPE}/#`, (topic, notice) => sidebar.hear(topic.slice(TYPE.length + 1), notice));
