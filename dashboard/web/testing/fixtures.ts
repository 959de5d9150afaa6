import { test as base, expect } from "@playwright/test";
import { type Server, startServer } from "./server";

/** Every test fails if the page throws, breaks its content policy, or asks another host for anything. */
export const test = base.extend<object, { emptyCache: boolean; server: Server }>({
  emptyCache: [false, { option: true, scope: "worker" }],
  server: [
    async ({ emptyCache }, use) => {
      const server = await startServer(emptyCache);
      await use(server);
      await server.stop();
    },
    { scope: "worker", timeout: 120_000 },
  ],
  baseURL: ({ server }, use) => use(server.url),
  page: async ({ page, server }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) faults.push(message.text());
    });
    page.on("request", (request) => {
      const { protocol, origin } = new URL(request.url());
      if (protocol.startsWith("http") && origin !== server.url) faults.push(`asked for ${request.url()}`);
    });
    await use(page);
    expect(faults).toEqual([]);
  },
});

export { expect };
