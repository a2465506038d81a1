// What is special to the static site: its mark, its files and its service worker.

/** Whether this page is the one that `cargo xtask site` builds. */
export function runsOnSite() {
  return document.querySelector('meta[name="bocardo-site"]') !== null;
}

/**
 * One of the site's own files.
 * @param {string} name
 * @returns {Promise<Response>}
 */
export async function fetchFile(name) {
  const response = await fetch(name).catch(() => null);
  if (!response?.ok) throw new Error(`Part of Bocardo (${name}) did not load. Are you online?`);
  return response;
}

/** Makes the site work offline from now on, where the browser allows that. */
export async function registerServiceWorker() {
  try {
    await navigator.serviceWorker.register("service-worker.js");
  } catch {
    // Plain HTTP and some private windows have no service workers. The site still works online.
  }
}
