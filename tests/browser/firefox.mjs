// Plays the start of the course in Firefox, which Playwright cannot drive as Debian builds it.
// Usage: node firefox.mjs FIREFOX ADDRESS PATIENCE_MS
/* global process */

import puppeteer from "puppeteer-core";

const [executablePath, address, patience] = process.argv.slice(2);
const timeout = Number(patience);
const browser = await puppeteer.launch({ browser: "firefox", executablePath, timeout });
try {
  const page = await browser.newPage();
  page.setDefaultTimeout(timeout);
  await page.setViewport({ width: 1366, height: 650 });
  const live = (lesson) => page.waitForSelector(`[data-kt-course^="${lesson}"][data-kt-ready]`);
  const pointAt = async (selector) => {
    const { x, y, width } = await (await page.waitForSelector(selector)).boundingBox();
    await page.mouse.move(x + width / 2, y + width / 7, { steps: 4 });
  };

  await page.goto(address);
  await live("01");
  await page.waitForSelector("#jupyterlab-splash", { hidden: true });
  await pointAt('[data-card="AC"]');
  await page.mouse.down();
  await pointAt('[data-pile="C"]');
  await page.mouse.up();
  await page.waitForSelector('.kt-table:not([data-waiting]) [data-card="AC"][data-in="C"]');

  await page.click(".kt-course button");
  await page.waitForSelector(".kt-map-onward button");
  await page.click('.kt-map [data-file^="02"]');
  await live("02");
  await page.waitForSelector(".kt-puzzle");
  await page.evaluate("history.back()");
  await live("01");
  const ace = await page.waitForSelector('.jp-CodeCell [data-card="AC"]');
  process.stdout.write(await ace.evaluate((card) => card.dataset.in));
} finally {
  await browser.close();
}
