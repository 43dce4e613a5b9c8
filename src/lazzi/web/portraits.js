// Portraits need a token, which an <img> cannot send, so each is fetched once and shared.

import { h } from "./dom.js";

const POLL = 3000;

export class Portraits {
  constructor(api) {
    this.api = api;
    this.urls = new Map();
    // Only those in sight are fetched. A large cast would use up a player's requests.
    this.watch = new IntersectionObserver((seen) => seen.forEach((each) => each.isIntersecting && this.show(each.target)));
  }

  /** `version` changes when the sitter has. With no `who`, an empty frame. */
  of(who, version = "") {
    if (!who) return h("span.portrait");
    const image = h("img.portrait", { alt: "", "data-who": who, "data-key": `${who} ${version}` });
    if (this.urls.has(image.dataset.key)) this.show(image);
    else this.watch.observe(image);
    return image;
  }

  show(image) {
    const { who, key } = image.dataset;
    this.watch.unobserve(image);
    if (!this.urls.has(key)) this.urls.set(key, this.fetch(who));
    this.urls.get(key).then((url) => url && (image.src = url));
  }

  async fetch(who) {
    const response = await this.api.request("GET", "portrait", undefined, { who }).catch(() => null);
    if (!response) return null;
    if (response.headers.get("Lazzi-Portrait") === "painting") setTimeout(() => this.renew(who), POLL);
    return URL.createObjectURL(await response.blob());
  }

  async renew(who) {
    const url = !this.closed && (await this.fetch(who));
    if (!url) return;
    for (const key of this.urls.keys()) if (key.startsWith(`${who} `)) this.urls.set(key, Promise.resolve(url));
    for (const image of document.querySelectorAll("img.portrait")) if (image.dataset.who === who) image.src = url;
  }

  async paint(sitters) {
    for (const who of sitters) {
      await this.api.post("paint", { who });
      await this.renew(who);
    }
  }

  close() {
    this.closed = true;
    this.watch.disconnect();
  }
}
