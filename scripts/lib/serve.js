import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
  ".wasm": "application/wasm",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".jpg": "image/jpeg",
  ".gif": "image/gif",
  ".mp4": "video/mp4",
  ".webm": "video/webm",
};

/**
 * Serves folders on loopback for tests and pictures. `mounts` maps a path prefix to a folder. `routes` maps a path
 * to `{ body, headers, status, wait, cutAt }`, and may be changed while the server runs. `cutAt` drops the connection
 * after that many bytes.
 */
export async function serve(mounts, routes = new Map(), headers = {}) {
  const requests = [];
  const fromDisk = async (path) => {
    const prefix = Object.keys(mounts).find((known) => path.startsWith(known));
    if (!prefix) return undefined;
    const file = join(
      mounts[prefix],
      normalize(`/${path.slice(prefix.length)}${path.endsWith("/") ? "index.html" : ""}`),
    );
    return readFile(file).then(
      (body) => ({ body }),
      () => undefined,
    );
  };
  const server = createServer(async (request, response) => {
    const path = decodeURIComponent(new URL(request.url, "http://localhost").pathname);
    requests.push(path);
    const route = routes.get(path);
    const reply = (typeof route === "function" ? route(request) : route) ?? (await fromDisk(path)) ?? { status: 404 };
    await reply.wait;
    const type = path.endsWith("/") ? TYPES[".html"] : (TYPES[extname(path)] ?? "application/octet-stream");
    const length = Buffer.byteLength(reply.body ?? "");
    response.writeHead(reply.status ?? 200, {
      "content-type": type,
      "content-length": length,
      ...headers,
      ...reply.headers,
    });
    if (reply.cutAt) response.write(reply.body.slice(0, reply.cutAt), () => response.destroy());
    else response.end(reply.body);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const close = () => server.close().closeAllConnections();
  return { origin: `http://127.0.0.1:${server.address().port}`, routes, requests, close };
}
