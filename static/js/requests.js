// Asking the site from a script. A request that fails gives nothing.
const TIMEOUT_MS = 15_000;

export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];

export async function getJson(address) {
  const response = await fetch(address, { signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(() => null);
  return response?.ok ? response.json().catch(() => null) : null;
}

export function postForm(address, fields, options = {}) {
  const headers = { "HX-Request": "true", "X-CSRFToken": csrfToken() };
  const request = { method: "POST", body: new URLSearchParams(fields), headers, ...options };
  return fetch(address, { signal: AbortSignal.timeout(TIMEOUT_MS), ...request }).catch(() => null);
}
