// Fetching from a server that may know few types of file, and saying why a load has failed.

const AGAIN = "The cards could not be loaded.";

/** A failure whose message is written for the learner. */
export class LoadError extends Error {}

/** The words for any failure to start. */
export function causeOf(error) {
  if (error instanceof LoadError) return error.message;
  // A script that does not arrive, or comes as the wrong type, gives only an event or a TypeError.
  if (!error.message || /dynamically imported module|module script/.test(error.message)) {
    return `${AGAIN} A script did not arrive. Check your connection, and reload the page.`;
  }
  return `${AGAIN} This browser could not start the tutor: ${error.message.trim().split("\n").at(-1)}`;
}

/** `fetch`, for a file without which the course cannot start. */
export async function fetchNeeded(fetch, address, options) {
  const response = await fetch(address, options).catch(() => {
    throw new LoadError(`${AGAIN} Check your connection, and reload the page.`);
  });
  const name = new URL(address).pathname.split("/").at(-1);
  if (!response.ok) {
    throw new LoadError(
      `${AGAIN} The server refuses ${name} (error ${response.status}). Tell whoever runs this site.`,
    );
  }
  // A browser compiles WebAssembly as it arrives only if it has this type.
  const type = "application/wasm";
  if (!name.endsWith(".wasm") || response.headers.get("Content-Type") === type) return response;
  return new Response(response.body, { headers: { "Content-Type": type } });
}

/** Some servers refuse a notebook, so each lesson is fetched from its copy that ends in .json. */
export function fetchLessonsAsJson(lessons, fail) {
  const plainFetch = self.fetch.bind(self);
  self.fetch = (request, options) => {
    const address = new URL(request.url ?? request, location.href);
    if (!lessons.includes(address.href)) return plainFetch(request, options);
    const fetched = fetchNeeded(plainFetch, `${address}.json`, options);
    fetched.catch(fail);
    return fetched;
  };
}
