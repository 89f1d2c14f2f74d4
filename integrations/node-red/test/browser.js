const { chromium } = require("playwright-core");
const { PATIENCE, execute, until } = require("./support");

const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

async function launch() {
  const { stdout } = await execute("which", ["chromium"]);
  return chromium.launch({ executablePath: stdout.trim(), args: FLAGS, timeout: PATIENCE });
}

/** Node-RED's editor, as a user works it. */
class Editor {
  /** Errors that the page threw, and requests that left the server. */
  faults = [];

  static async open(browser, server, login) {
    const editor = new Editor();
    const page = await browser.newPage({ viewport: { width: 1400, height: 900 } });
    page.setDefaultTimeout(PATIENCE);
    page.on("pageerror", (error) => editor.faults.push(error.stack));
    await page.route(
      (url) => !url.href.startsWith(server.url),
      (route) => {
        editor.faults.push(route.request().url());
        return route.abort();
      },
    );
    Object.assign(editor, {
      page,
      server,
      sidebar: page.locator(".batchagg-sidebar"),
      form: page.locator("#batchagg-form"),
    });
    await page.goto(`${server.url}?access_token=${login}`);
    await page.locator(".red-ui-flow-node").first().waitFor();
    await page.locator("#red-ui-loading-progress").waitFor({ state: "hidden" });
    return editor;
  }

  node(id) {
    return this.page.locator(`g[id="${id}"]`);
  }

  /** Opens a form by keyboard, since a double click depends on the clock. */
  async edit(id) {
    await this.node(id).locator(".red-ui-flow-node").click();
    await this.page.keyboard.press("Enter");
    await this.formOpened();
  }

  /** The editor takes the focus once the form has slid in. */
  async formOpened() {
    await this.page.locator(".red-ui-tray-body :focus").waitFor();
    await this.field("input").waitFor();
  }

  field(name) {
    return this.form.locator(`[data-option="${name}"]`);
  }

  control(name) {
    return this.form.locator(`#batchagg-${name}`);
  }

  async pick(name, search) {
    await this.control(name).fill(search);
    await this.control(name).press("Enter");
  }

  async done() {
    await this.page.locator("#node-dialog-ok").click();
    await this.page.locator("#red-ui-editor-shade").waitFor({ state: "hidden" });
  }

  async deploy() {
    const started = this.server.starts();
    await this.page.locator("#red-ui-header-button-deploy").click();
    await this.page.getByText("Successfully deployed").waitFor();
    await until(() => this.server.starts() > started);
  }

  async run(id) {
    await this.node(id)
      .locator(".red-ui-flow-node-button-button")
      .click({ position: { x: 5, y: 8 } });
  }

  /** Opens a tab of the sidebar and gives its tables' rows. */
  async tab(name) {
    await this.sidebar.getByRole("tab", { name }).click();
    return this.sidebar
      .locator("tr")
      .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.firstChild?.textContent)));
  }
}

module.exports = { Editor, launch };
