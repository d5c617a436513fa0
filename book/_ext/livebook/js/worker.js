// Runs spanlib.course.web in Pyodide. The page ends this worker to stop an endless loop.

const SNAPSHOTS = "off-by-a-little-python";

const fail = (error) => postMessage({ failed: String(error?.message ?? error).trim() });

// Pyodide only logs a download or a compilation that fails, and then waits for ever.
function reportingFailure(action, describe) {
  return async (...args) => {
    try {
      return await action(...args);
    } catch (error) {
      fail(describe(error, ...args));
      throw error;
    }
  };
}

/** A `fetch` that reports progress and failure. `onArrival` hears of each file that is whole. */
function watchedFetch(total, onArrival) {
  const { fetch } = self;
  let received = 0;
  const percent = () => Math.min(100, Math.floor((100 * received) / total));

  async function count(response) {
    const reader = response.body.getReader();
    for (let part; !(part = await reader.read()).done; ) {
      const before = percent();
      received += part.value.length;
      if (percent() > before) postMessage({ downloaded: percent() / 100 });
    }
  }

  const describe = (error, url) => `${new URL(url).pathname} could not be downloaded (${error.message})`;
  return reportingFailure(async (url, options) => {
    const response = await fetch(url, options);
    if (!response.ok) throw new Error(`status ${response.status}`);
    // Count a copy, because a browser caches compiled code only for the original.
    count(response.clone()).then(() => onArrival(`${url}`), (error) => fail(describe(error, url)));
    if (!`${url}`.endsWith(".bin")) return response;
    return new Response(response.body.pipeThrough(new DecompressionStream("gzip"))); // see start.py
  }, describe);
}

/** For on_demand.py. An import cannot await, and a worker may block. */
function fetchNow(url) {
  postMessage({ fetching: true });
  try {
    const request = new XMLHttpRequest();
    request.open("GET", url, false);
    request.responseType = "arraybuffer";
    request.send();
    if (request.status === 200) return request.response;
    postMessage({ missing: true });
  } catch {
    return undefined; // Python raises ImportError
  } finally {
    postMessage({ fetching: false });
  }
}

// Python's memory, as it is once spanlib is imported, makes every later start quick. A browser may
// refuse to keep it, and has nowhere to keep it over plain HTTP. Then each start is a first one.
async function readSnapshot(key) {
  try {
    return await (await (await caches.open(SNAPSHOTS)).match(key)).arrayBuffer();
  } catch {
    return undefined;
  }
}

async function keepSnapshot(key, pyodide) {
  try {
    const snapshot = new Response(pyodide.makeMemorySnapshot());
    await caches.delete(SNAPSHOTS); // that of an older edition
    await (await caches.open(SNAPSHOTS)).put(key, snapshot);
  } catch {
    // See above.
  }
}

async function start({ folder, stamp, stdlib, course, bytes }) {
  // The course's code comes last, so that Python can be starting while it does.
  const awaited = new Set([folder + stdlib, `${folder}pyodide.asm.wasm`]);
  let courseIsNext;
  const courseCode = new Promise((resolve) => (courseIsNext = resolve))
    .then(() => fetch(folder + course))
    .then((response) => response.arrayBuffer());
  const plainFetch = self.fetch;
  self.fetch = watchedFetch(bytes, (url) => awaited.delete(url) && !awaited.size && courseIsNext());
  self.fetchNow = (path) => fetchNow(folder + path);
  WebAssembly.instantiateStreaming = reportingFailure(
    WebAssembly.instantiateStreaming,
    (error) => `its WebAssembly was refused (${error.message})`,
  );

  const key = `${folder}snapshot?v=${stamp}`;
  const [{ loadPyodide }, snapshot] = await Promise.all([import(`${folder}pyodide.mjs`), readSnapshot(key)]);
  const pyodide = await loadPyodide({
    indexURL: folder,
    lockFileURL: `${folder}pyodide-lock.json?v=${stamp}`,
    stdLibURL: folder + stdlib,
    env: { SPANLIB_PROGRESS: "off" },
    ...(snapshot ? { _loadSnapshot: snapshot } : { _makeSnapshot: true }),
  }).catch(async (error) => {
    if (snapshot) await caches.delete(SNAPSHOTS); // so that "Try again" starts afresh
    throw error;
  });
  pyodide.setStdin({ stdin: () => null });
  courseIsNext();
  pyodide.FS.writeFile("/lib/course.zip", new Uint8Array(await courseCode));
  self.fetch = plainFetch;

  if (!snapshot) {
    pyodide.runPython("import on_demand; finder = on_demand.install('/lib/course.zip')");
    pyodide.runPython("import spanlib.course.web");
    // A snapshot holds no files, so it would lack any that had to be fetched.
    if (pyodide.runPython("not finder.fetched")) keepSnapshot(key, pyodide);
  }
  pyodide.runPython("import random; random.seed()");
  const web = pyodide.pyimport("spanlib.course.web");
  web.start((printed) => postMessage({ printed }));
  return web.respond;
}

let respond;

onmessage = async ({ data }) => {
  try {
    if (respond) {
      postMessage({ reply: respond(data) });
    } else {
      respond = await start(data);
      postMessage({ ready: true });
    }
  } catch (error) {
    fail(error);
  }
};
