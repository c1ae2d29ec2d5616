import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { type Browser, chromium } from "playwright-core";
import { afterAll, beforeEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { renderReport } from "../../../../orchestrator/reports/page/page.ts";
import { renderProgress } from "../../../../orchestrator/reports/page/progress-page.ts";
import { readHistory } from "../../../../orchestrator/reports/progress/history.ts";
import { progressOf } from "../../../../orchestrator/reports/progress/progress.ts";
import { need } from "../../../enforcer/runners/project/toolchains.ts";
import { folder } from "../../../support/folders.ts";
import { journalOf, red } from "../progress/journals.ts";
import { coachSession, fixture, heard, practiceSession, sixSessions } from "./sessions.ts";

const HOSTILE = `</pre></script><img src=x onerror="window.ran=1"><script>window.ran=1</script>" {{title}} ${"w".repeat(200)}`;
const PHONE = { viewport: { width: 390, height: 760 } };
const DESKTOP = { viewport: { width: 1200, height: 800 } };

async function progressPage(title?) {
  vi.stubEnv("XDG_STATE_HOME", folder());
  onTestFinished(() => void vi.unstubAllEnvs());
  sixSessions(title);
  const history = await readHistory();
  return renderProgress(progressOf(history, new Date()), history);
}

const PAGES = {
  coach: () => renderReport(coachSession(12)),
  "older coach": () => renderReport(fixture("format-1/coach")),
  practice: () => renderReport(practiceSession({ type: "gave-up" }, { type: "closed", reason: "You gave up." })),
  solve: () => renderReport(fixture("format-2/solve")),
  task: () => renderReport(fixture("format-2/task-kinds")),
  progress: () => progressPage(),
};

let browser: Browser;
beforeEach(async (context) => {
  need(context, "chromium --version");
  browser ??= await chromium.launch({
    executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-gpu", "--disable-quic"],
  });
}, 60_000);
afterAll(() => browser?.close());

/** No page may load anything, or log an error. */
async function open(html, options) {
  const path = join(folder(), "page.html");
  writeFileSync(path, html);
  const url = pathToFileURL(path).href;
  const page = await browser.newPage(options);
  const [requests, faults] = [[], []];
  page.on("request", (request) => requests.push(request.url()));
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  onTestFinished(async () => {
    await page.close();
    expect({ requests, faults }).toEqual({ requests: [url], faults: [] });
  });
  await page.goto(url);
  return page;
}

const idsOf = (page, selector) => page.locator(selector).evaluateAll((all) => all.map(({ id }) => id));
const shown = (page) => idsOf(page, "section:visible");
const focused = (page) => page.evaluate("document.activeElement.id");

/** The text that is out of sight. */
function hiddenText() {
  const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  const hidden = [];
  while (walker.nextNode()) {
    const { data, parentElement } = walker.currentNode;
    if (data.trim() && !parentElement.closest(".more, title") && !parentElement.checkVisibility()) hidden.push(data);
  }
  return hidden;
}

/** What is cut off, beyond the screen, too small, or squeezed into a column of broken words. */
function unreadable() {
  const parts = [...document.querySelectorAll("nav a, button, section:not(.away) :is(p, li, pre, code, td, dd, svg)")];
  const isUnreadable = (part) => {
    const { left, right, width } = part.getBoundingClientRect();
    const isCut = part.scrollWidth > part.clientWidth + 1;
    const isSmall = Number.parseFloat(getComputedStyle(part).fontSize) < 12;
    return left < 0 || right > 390 || isCut || isSmall || (part.matches("td") && width < 250);
  };
  return parts.filter(isUnreadable).map(({ outerHTML }) => outerHTML);
}

describe.each(Object.entries(PAGES))("the %s page", (_name, render) => {
  it("keeps the focus on Next and Previous, to both ends and beyond", async () => {
    const page = await open(await render(), DESKTOP);
    const ids = await idsOf(page, "section");
    for (const [button, key, order] of [
      ["next", "Enter", ids],
      ["previous", "Space", ids.toReversed()],
    ]) {
      await page.focus(`#${button}`);
      for (const id of [...order.slice(1), order.at(-1)]) {
        await page.keyboard.press(key);
        expect([await shown(page), await focused(page)]).toEqual([[id], button]);
      }
      expect(await page.getAttribute(`#${button}`, "aria-disabled")).toBe("true");
    }
    await page.keyboard.press("ArrowRight");
    expect([await shown(page), await focused(page)]).toEqual([[ids[1]], "previous"]);
    await page.goBack();
    await page.locator("#overview").waitFor();
  });

  it.each([true, false])("prints everything, in dark ink, with script: %s", async (javaScriptEnabled) => {
    const page = await open(await render(), { ...DESKTOP, javaScriptEnabled, colorScheme: "dark" });
    const background = () => page.evaluate("getComputedStyle(document.body).backgroundColor");
    expect(await background()).toBe("rgb(20, 23, 28)");
    await page.emulateMedia({ media: "print" });
    expect(await page.evaluate(hiddenText)).toEqual([]);
    expect(await background()).toBe("rgb(255, 255, 255)");
    const folded = await page.locator("details:not([open])").count();
    await page.pdf();
    expect(await page.locator("details:not([open])").count()).toBe(folded);
  });

  it("has every tab in sight at 390 px, and nothing cut off", async () => {
    const page = await open(await render(), PHONE);
    await page.evaluate("for (const details of document.querySelectorAll('details')) details.open = true");
    for (const tab of await page.locator("nav a").all()) {
      const { y, height } = await tab.boundingBox();
      expect(y + height).toBeLessThan(PHONE.viewport.height / 2);
      await tab.click();
      expect(await shown(page)).toEqual([(await tab.getAttribute("href")).slice(1)]);
      expect(await page.evaluate(unreadable)).toEqual([]);
      expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(390);
    }
  });
});

it("has the verdict, its reason and the next steps on a phone's first screen", async () => {
  const page = await open(await renderReport(coachSession()), PHONE);
  for (const text of ["Lean Hire", "single pass", "Try a problem with two pointers."]) {
    const { y, height } = await page.locator("#overview").getByText(text).boundingBox();
    expect(y + height, text).toBeLessThan(700);
  }
  const widthOf = async (bar) => (await page.locator(bar).first().boundingBox()).width;
  expect((await widthOf(".bar.latest")) / (await widthOf(".bar.earlier"))).toBeCloseTo(2);
});

it("moves the focus along with a link in the page, and names a table's cells on a phone", async () => {
  const page = await open(await renderReport(coachSession()), PHONE);
  await page.getByRole("link", { name: "Debrief in full" }).press("Enter");
  expect([await shown(page), await focused(page)]).toEqual([["write-up"], "write-up"]);
  const cell = page.getByRole("cell", { name: "L1" });
  expect(await cell.evaluate((td) => getComputedStyle(td, "::before").content)).toBe('"Ownership"');
});

it("shows every step without script", async () => {
  const page = await open(await renderReport(coachSession()), { javaScriptEnabled: false });
  expect(await shown(page)).toEqual(["overview", "write-up", "cycle-1", "cycle-2", "closing"]);
  expect(await page.locator("button:visible").count()).toBe(0);
});

it("draws a higher score higher, and a later one further right", async () => {
  const page = await open(await progressPage(), DESKTOP);
  const dots = await page
    .getByRole("img", { name: /^Coding.*2, 3, 3, 4, 4, 5$/ })
    .locator("circle")
    .all();
  const boxes = await Promise.all(dots.map((dot) => dot.boundingBox()));
  const moves = boxes.slice(1).map(({ x, y }, index) => [Math.sign(x - boxes[index].x), Math.sign(boxes[index].y - y)]);
  expect(moves.join(" ")).toBe("1,1 1,0 1,1 1,0 1,1");
});

it("keeps hostile text as text on both pages", async () => {
  const markdown = `${HOSTILE} ![a](picture.png) [b](javascript:window.ran=1)`;
  const events = [
    heard(HOSTILE, HOSTILE),
    red(HOSTILE),
    { type: "hint", level: 2, cause: "stuck", todo: 1, text: markdown },
    { type: "attempt", code: HOSTILE, passed: false, results: HOSTILE },
    { type: "debrief", scores: {}, decision: "Hire", reason: markdown, nextSteps: markdown },
    { type: "written-up", text: `| "><img src=x> |\n|-|\n| ${markdown} |`, notes: [] },
  ];
  const report = await open(await renderReport(journalOf(events, { title: HOSTILE })), PHONE);
  for (const place of ["h1", ".learner .said", ".question", ".output >> nth=-1", ".lines code"]) {
    expect(await report.locator(place).textContent(), place).toBe(HOSTILE);
  }
  expect(await report.locator(".reason").textContent()).toContain(HOSTILE);
  const progress = await open(await progressPage(HOSTILE), PHONE);
  expect(await progress.locator(".step").textContent()).toContain(HOSTILE);
  for (const page of [report, progress]) {
    expect(await page.locator('img, a:not([href^="#"]), main script').count()).toBe(0);
    expect(await page.evaluate("[window.ran, document.documentElement.scrollWidth]")).toEqual([undefined, 390]);
  }
});
