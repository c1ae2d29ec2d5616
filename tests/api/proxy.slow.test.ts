import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "node:net";
import { execa } from "execa";
import { describe, expect, it, onTestFinished } from "vitest";
import { cli } from "../support/cli.ts";
import { folder, PACKAGE_ROOT, readText, writeFiles } from "../support/folders.ts";
import { mockLeetCode } from "../support/leetcode.ts";
import { pair } from "../support/pair.ts";
import { bareEnvironment } from "../support/scripted-model.ts";

/** Stands for another machine. Linux serves it on loopback. */
const ELSEWHERE = "127.0.0.2";

/** A proxy that tunnels to the server at `url`, whatever host it is asked for. */
async function proxyTo(url: string) {
  const { hostname, port } = new URL(url);
  const hosts = new Set<string>();
  const server = createServer().on("connect", (request, socket) => {
    hosts.add(request.url.split(":")[0]);
    const upstream = connect(Number(port), hostname, () => socket.write("HTTP/1.1 200 OK\r\n\r\n"));
    socket.on("error", () => upstream.destroy()).pipe(upstream);
    upstream.on("error", () => socket.destroy()).pipe(socket);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return { hosts, url: `http://127.0.0.1:${server.address().port}` };
}

describe.runIf(process.platform === "linux")("a proxy", () => {
  it.each([
    ["is used for a model, from pi's settings", ELSEWHERE, {}, [ELSEWHERE]],
    ["is not used for a host in NO_PROXY", ELSEWHERE, { NO_PROXY: ELSEWHERE }, []],
    ["is not used for this machine", "127.0.0.1", {}, []],
  ])("%s", async (_, host, variables, proxied) => {
    const { root, model, problemFile } = await pair(() => ({ status: 400 }), { host });
    const proxy = await proxyTo(model.baseUrl);
    const agent = model.env.PI_CODING_AGENT_DIR;
    const settings = { ...JSON.parse(readText(agent, "settings.json")), httpProxy: proxy.url };
    writeFiles(agent, { "settings.json": JSON.stringify(settings) });

    await cli(["solve", problemFile], { cwd: root, env: { ...model.env, ...variables } });
    expect([model.requests.length, [...proxy.hosts]]).toEqual([1, proxied]);
  });

  it("is used for LeetCode, by a command that needs no model and by the library", async () => {
    const { url } = await mockLeetCode();
    const proxy = await proxyTo(url);
    const site = url.replace("127.0.0.1", ELSEWHERE);
    const env = { ...bareEnvironment(), HTTP_PROXY: proxy.url, TDD_PAIR_LEETCODE_URL: site };
    expect((await cli(["show", "tallest-stack"], { cwd: folder(), env })).stdout).toContain("Tallest Stack");
    expect(proxy.hosts.delete(ELSEWHERE)).toBe(true);

    const script = `import { readProblem } from "${PACKAGE_ROOT}/api/index.js"; await readProblem("tallest-stack");`;
    const options = { cwd: folder(), env: { ...env, HOME: folder(), XDG_STATE_HOME: folder() }, extendEnv: false };
    await execa(process.execPath, ["--input-type=module", "-e", script], options);
    expect([...proxy.hosts]).toEqual([ELSEWHERE]);
  });
});

it("names a proxy address that is not one, and only where it may be needed", async () => {
  const options = { cwd: folder(), env: { ...bareEnvironment(), HTTPS_PROXY: "not an address" } };
  expect(await cli(["show", "a.md"], options)).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("HTTPS_PROXY"),
  });
  expect((await cli(["status"], options)).exitCode).toBe(0);
});
