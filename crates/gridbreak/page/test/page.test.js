// Drives the page in headless Chromium. GRIDBREAK names the binary, and CHROMIUM the browser.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { after, test } from "node:test";
import { chromium } from "playwright-core";

const { GRIDBREAK, CHROMIUM } = process.env;
const SOLVERS = ["textbook", "deque", "heap", "dial", "bitpacked", "sweep"];
const browser = await chromium.launch({ executablePath: CHROMIUM });
after(() => browser.close());

const gridbreak = (line, input) => execFileSync(GRIDBREAK, line.split(" "), { input, encoding: "utf8" });

/** Starts a server and opens its page. The test fails if the page throws, or asks another site for anything. */
async function open(t, options = {}, words = []) {
  const server = spawn(GRIDBREAK, ["play", "--no-open", ...words]);
  const url = String(await once(server.stdout, "data")).match(/http:\S+/)[0];
  const page = await browser.newPage({ viewport: { width: 1280, height: 1100 }, ...options });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
  t.after(async () => {
    server.kill();
    await page.close();
    assert.deepEqual(faults, []);
  });
  await traced(page, () => page.goto(url));
  return { page, server };
}

/** Does something that changes the board, and waits until the panels have followed. */
async function traced(page, action) {
  await Promise.all([page.waitForResponse("**/api/trace"), action()]);
  await page.waitForSelector("main[aria-busy=false]");
}

const paste = async (page, text) => {
  await page.fill("#text", text);
  await page.click("#load");
};
const text = (page) => page.inputValue("#text");
const visits = async (page, solver) => parseInt((await page.textContent(`#${solver} .visits`)).replace(/^in |,/g, ""));

/** Runs the clock to its end, and holds each panel's answer against `solve`. Returns that answer. */
async function assertAnswers(page, input) {
  await page.locator("#position").fill("1000");
  const flags = (await page.textContent("#text-note")).match(/ --from \S+ --to \S+/)?.[0] ?? "";
  const expected = Number(gridbreak(`solve${flags}`, input ?? (await text(page))));
  const shown = (await page.locator(".answer").allTextContents()).map((it) => (it.startsWith("Unreachable") ? -1 : parseInt(it)));
  assert.deepEqual(shown, SOLVERS.map(() => expected));
  return expected;
}

/** The place on the screen of a cell of a square board, in the first panel. */
async function placeOf(page, side, [x, y]) {
  await page.locator("#textbook canvas").scrollIntoViewIfNeeded();
  const box = await page.locator("#textbook canvas").boundingBox();
  return [box.x + ((x + 0.5) * box.width) / side, box.y + ((y + 0.5) * box.height) / side];
}

async function drag(page, side, from, to) {
  await traced(page, async () => {
    await page.mouse.move(...(await placeOf(page, side, from)));
    await page.mouse.down();
    await page.mouse.move(...(await placeOf(page, side, to)), { steps: 3 });
    await page.mouse.up();
  });
}

const FLOOR = `8 8\n${"00000000\n".repeat(8)}`;

test("it opens on a search that is playing, and the fastest ends first", async (t) => {
  const { page } = await open(t);
  await page.waitForFunction(() => document.querySelector("#position").valueAsNumber > 5);
  const times = await page.locator("figure h3 span").allTextContents();
  const nanoseconds = times.map((it) => parseFloat(it) * 1000 ** ["ns", "µs", "ms"].indexOf(it.split(" ")[1]));
  const shares = nanoseconds.map((it) => it / Math.max(...nanoseconds));
  await page.locator("#position").fill("600");
  const answers = await page.locator(".answer").allTextContents();
  shares.forEach((share, panel) => Math.abs(share - 0.6) > 0.02 && assert.equal(answers[panel] !== "", share < 0.6));
  assert.ok(answers.includes("") && answers.some(Boolean));
  await assertAnswers(page);
});

test("every workload, size and problem has the answer of solve", async (t) => {
  const { page } = await open(t);
  await traced(page, () => page.locator("#density").fill("80"));
  await page.fill("#width", "37");
  await traced(page, () => page.keyboard.press("Tab"));
  assert.ok((await text(page)).startsWith("37 64\n"));
  for (const problem of ["rescue", "route"]) {
    await traced(page, () => page.check(`[name=problem][value=${problem}]`));
    await assertAnswers(page);
    for (const workload of ["mixed", "maze", "cave", "random"]) {
      await traced(page, () => page.selectOption("#workload", workload));
      await assertAnswers(page);
    }
  }
});

test("drawing and dragging change every panel", async (t) => {
  const { page } = await open(t);
  await traced(page, () => paste(page, FLOOR));
  for (const [tool, cost] of [["#", 1], ["*", -1], [".", 0], ["#", 1]]) {
    await page.check(`[name=tool][value="${tool}"]`);
    await drag(page, 8, [0, 4], [7, 4]);
    assert.equal(await assertAnswers(page), cost);
  }
  await drag(page, 8, [7, 7], [5, 1]);
  assert.equal(await assertAnswers(page), 0);
  assert.equal((await text(page)).split("\n")[4], "########");
});

test("a paste of either problem is solved, and can be copied out again", async (t) => {
  const { page } = await open(t, { permissions: ["clipboard-read", "clipboard-write"] });
  for (const format of ["algospot", "jailbreak"]) {
    const input = gridbreak(`gen --workload random-70 --size 21x13 --format ${format}`);
    await page.evaluate((it) => navigator.clipboard.writeText(it.replaceAll("\n", "\r\n")), input);
    await traced(page, () => page.locator("#text").press("ControlOrMeta+v"));
    assert.ok((await assertAnswers(page, input)) > 0);
    assert.equal(await page.locator("#fields canvas:visible").count(), format === "jailbreak" ? 4 : 0);
    await page.click("#copy");
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), input);
  }
});

test("a bad paste shows its reason as text, and keeps the grid", async (t) => {
  const { page } = await open(t, {}, ["../../../samples/prison.txt"]);
  const before = await text(page);
  for (const [bad, reason] of [["2 2\n01\n<img src=x>\n", "<img"], [gridbreak("gen --size 129x2"), "128"], ["0".repeat(3e6), "2 MB"]]) {
    await page.evaluate((it) => (document.querySelector("#text").value = it), bad);
    await page.click("#load");
    await page.locator("#text-note", { hasText: reason }).waitFor();
    assert.equal(await page.locator("img").count(), 0);
    assert.equal(await assertAnswers(page, before), 4);
  }
});

test("a step is one visit of the chosen solver", async (t) => {
  const { page } = await open(t);
  for (const solver of SOLVERS) {
    await page.selectOption("#stepped", solver);
    await page.locator("#position").fill("0");
    const picture = () => page.locator(`#${solver} canvas`).evaluate((it) => it.toDataURL());
    const before = await picture();
    for (const [button, expected] of [["#step", 1], ["#step", 2], ["#step", 3], ["#back", 2]]) {
      await page.click(button);
      assert.equal(await visits(page, solver), expected);
    }
    if (["bitpacked", "sweep"].includes(solver)) assert.notEqual(await picture(), before);
  }
  await page.uncheck("#shown [value=heap]");
  assert.equal(await page.locator("#panels figure:visible").count(), 5);
});

test("the race ranks every variant, and warns that the grid is small", async (t) => {
  const { page } = await open(t);
  await page.click("#race");
  await page.waitForSelector("#ranking table");
  const ranked = await page.locator("#ranking td:first-child").allTextContents();
  assert.deepEqual(ranked.sort(), [...SOLVERS, "auto", "lanes"].sort());
  assert.match(await page.textContent("#ranking"), /flatters/);
  await traced(page, () => page.click("#generate"));
  assert.equal(await page.textContent("#ranking"), "");
});

test("the keyboard draws and moves an end", async (t) => {
  const { page } = await open(t);
  await traced(page, () => paste(page, FLOOR));
  await page.focus("#dial canvas");
  await traced(page, async () => {
    for (const key of ["Space", "Shift+ArrowRight", "ArrowUp", "2"]) await page.keyboard.press(key);
  });
  assert.equal((await text(page)).split("\n")[4], "....**..");
  assert.match(await page.textContent("#text-note"), /--to 5,3/);
});

test("a finger draws and drags in a narrow window", async (t) => {
  const { page } = await open(t, { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true, colorScheme: "dark" });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  await traced(page, () => paste(page, FLOOR));
  const session = await page.context().newCDPSession(page);
  const swipe = async (from, to) => {
    for (const [type, cell] of [["touchStart", from], ["touchMove", to], ["touchEnd"]]) {
      const [x, y] = cell ? await placeOf(page, 8, cell) : [];
      await session.send("Input.dispatchTouchEvent", { type, touchPoints: cell ? [{ x, y }] : [] });
    }
  };
  await traced(page, () => swipe([7, 7], [7, 4]));
  await page.tap('[name=tool][value="#"]');
  await traced(page, () => swipe([2, 0], [2, 7]));
  assert.match(await page.textContent("#text-note"), /--to 7,4/);
  assert.equal(await assertAnswers(page), 1);
});

test("Ctrl-C ends the server, and the page says so", async (t) => {
  const { page, server } = await open(t);
  assert.ok(await page.isHidden("#message"));
  server.kill("SIGINT");
  await once(server, "exit");
  await page.waitForSelector("#message");
});

test("the animated picture shows more cells as it plays", async (t) => {
  const page = await browser.newPage();
  t.after(() => page.close());
  await page.setContent(gridbreak("show --visits --animate --svg -", gridbreak("gen --size 32x32")));
  const shownAt = (seconds) =>
    page.locator("svg").evaluate((svg, time) => {
      svg.pauseAnimations();
      svg.setCurrentTime(time);
      const paths = [...svg.querySelectorAll("path:has(animate)")];
      return paths.filter((path) => getComputedStyle(path).stroke.startsWith("rgb(")).length / paths.length;
    }, seconds);
  assert.ok((await shownAt(0.05)) < 0.2);
  assert.equal(await shownAt(9), 1);
});
