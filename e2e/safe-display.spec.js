// What the page must not show as it is written: credentials, and characters that reorder a line.

import { createServer } from "node:http";
import { expect, inline, test } from "./embedding.js";

const VERSION = "tosca_definitions_version: tosca_simple_yaml_1_3\n";

/** All that a reader can see outside the text of the template, tooltips included. */
function shown(page) {
  return page.evaluate(() => {
    const copy = document.body.cloneNode(true);
    for (const text of copy.querySelectorAll(".cm-content")) text.remove();
    const titles = [...copy.querySelectorAll("[title]")].map((it) => it.title);
    return [copy.textContent, ...titles].join("\n");
  });
}

test("bidi controls in names are marked, and the names still work", async ({ app, page }) => {
  const [node, property] = ["db\u202egnp.exe", "a\u2067\u200f\u202bport"];
  const text = `${VERSION}node_types:
  my.T\u202ex:
    derived_from: tosca.nodes.Root
    properties:
      ${property}: { type: integer }
topology_template:
  inputs:
    in\u202eput: { type: string }
  node_templates:
    ${node}:
      type: my.T\u202ex
      properties:
        ${property}: 1
        un\u202eknown: 2
`;
  await app.paste(text);
  await app.node(node).locator(".dg-tile").click();
  await expect(app.inspected).toHaveText("db\ufffdgnp.exe");
  await expect(app.problems).toContainText("un\ufffdknown");
  expect(await app.editor.textContent()).not.toMatch(/[\u202b\u202e]/);
  await app.enter(property, "2");
  expect(await app.text()).toBe(text.replace(": 1", ": 2"));
  for (const tab of await app.inspector.getByRole("tab").all()) {
    await tab.click();
    await app.settled();
    expect(await shown(page)).not.toMatch(/[\u202b\u202e\u2067\u200f]/);
  }
});

test("an import is fetched with its credentials, and shown without", async ({ app, page }) => {
  let isUp = false;
  const server = createServer(({ method, headers }, response) => {
    const isKnown = isUp && headers.authorization === `Basic ${btoa("me:hunter2/")}`;
    response.writeHead(method === "OPTIONS" || isKnown ? 200 : 401, {
      "access-control-allow-origin": "*",
      "access-control-allow-headers": "authorization",
    });
    response.end(`${VERSION}node_types:\n  A: { derived_from: Nothing }\n`);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const host = `127.0.0.1:${server.address().port}`;
  const url = `http://me:hunter2%2F@${host}/types.yaml?token=hunter2`;
  app.allowed.push(new RegExp(host), /401/);
  try {
    const topology = "topology_template:\n  node_templates:\n    a: { type: A }\n";
    await app.paste(`${VERSION}imports:\n  - ${url}\n${topology}`);
    await expect(app.problems).toContainText(`http://***@${host}/types.yaml?token=***`);
    await app.button("Fetch it").click();
    await expect(app.notices).toContainText("answered 401");
    expect(await shown(page)).not.toContain("hunter2");
    isUp = true;
    await app.button("Fetch it").click();
    await expect(app.problems).toHaveAttribute("data-problem", "unknown-type");
  } finally {
    server.close();
  }
  await app.problems.getByRole("button").first().click();
  await expect(app.editor).toHaveAttribute("aria-readonly", "true");
  await app.button("Files").click();
  await expect(app.file(url)).toBeVisible();
  expect(await shown(page)).not.toContain("hunter2");
});

test("the element marks bidi controls too", async ({ host }) => {
  const name = "db\u202egnp.exe";
  await host.show(
    inline(`${VERSION}topology_template:\n  node_templates:\n    ${name}: { type: Compute }\n`),
  );
  await host.app.node(name).locator(".dg-tile").click();
  await expect(host.selected).toHaveText("db\ufffdgnp.exe");
});
