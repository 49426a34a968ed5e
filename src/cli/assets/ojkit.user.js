// ==UserScript==
// @name         ojkit
// @namespace    ojkit
// @version      1
// @description  Sends a problem or a contest, with its statements, to ojkit on this computer
// @match        https://atcoder.jp/contests/*
// @match        https://codeforces.com/*
// @match        https://*.codeforces.com/*
// @match        https://cses.fi/*
// @connect      127.0.0.1
// @grant        GM.xmlHttpRequest
// @noframes
// ==/UserScript==
(() => {
  const LISTENER = "http://127.0.0.1:{port}/pages";
  const PAUSE_MS = 1000;

  // ojkit answers with the paths of the pages that it still needs.
  const post = (pages) => new Promise((resolve, reject) => GM.xmlHttpRequest({
    method: "POST",
    url: LISTENER,
    headers: { "Content-Type": "application/json" },
    data: JSON.stringify({ address: location.href, pages }),
    onload: (reply) => reply.status === 200
      ? resolve(JSON.parse(reply.responseText))
      : reject(new Error(reply.responseText)),
    onerror: () => reject(new Error("start `ojkit live` first")),
  }));

  async function send() {
    const pages = {};
    for (let wanted; (wanted = await post(pages)).length > 0; ) {
      for (const path of wanted) {
        const address = new URL(path, location.origin);
        if (address.origin !== location.origin) throw new Error(`${path} is on another site`);
        if (Object.keys(pages).length > 0) await new Promise((go) => setTimeout(go, PAUSE_MS));
        const reply = await fetch(address);
        if (!reply.ok) throw new Error(`${path} gave status ${reply.status}`);
        pages[path] = await reply.text();
      }
    }
  }

  const button = document.createElement("button");
  button.textContent = "ojkit";
  button.style.cssText = "position:fixed;left:8px;bottom:8px;z-index:99999;padding:4px 10px";
  button.onclick = async () => {
    button.disabled = true;
    button.textContent = "ojkit: sending";
    button.textContent = await send().then(() => "ojkit: sent", (why) => `ojkit: ${why.message}`);
    button.disabled = false;
  };
  document.body.append(button);
})();
