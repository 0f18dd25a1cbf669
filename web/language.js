// Words the page in the player's language, and fetches what the game needs for that language.
// It is chosen as in the game: by the address, then the setting, then the browser's languages.
"use strict";

const { say, setLanguage, fetchBeside } = (() => {
  const words = JSON.parse(document.getElementById("words").textContent);
  const needs = { zh: ["messages-zh.json", "chinese-regular.otf", "chinese-bold.otf"] };
  const tags = { zh: "zh-Hans" }; // for the browser's choice of font
  const files = new Map();
  let language;

  // say returns a message of the area "page", with its values filled in.
  function say(id, ...values) {
    return words[language][id].replace(/%s/g, () => values.shift());
  }

  function setLanguage(chosen) {
    language = chosen;
    document.documentElement.lang = tags[chosen] ?? chosen;
    for (const element of document.querySelectorAll("[data-say]")) element.textContent = say(element.dataset.say);
    needs[chosen]?.forEach(fetchBeside);
  }

  // fetchBeside promises the bytes of a file beside the page. It is fetched once, however many tries that takes.
  function fetchBeside(name) {
    if (!files.has(name)) files.set(name, fetchAtLast(name));
    return files.get(name);
  }

  async function fetchAtLast(name) {
    for (let pause = 1000; ; pause = Math.min(2 * pause, 30000)) {
      try {
        const response = await fetch(name);
        if (!response.ok) throw new Error(`HTTP status ${response.status}`);
        return new Uint8Array(await response.arrayBuffer());
      } catch (error) {
        console.warn(`Headstart will try again for ${name}:`, String(error));
        await new Promise((wake) => setTimeout(wake, pause));
      }
    }
  }

  function setting() {
    try {
      return /^\s*language\s*=\s*["'](.*?)["']/im.exec(localStorage.getItem("headstart/settings.toml"))?.[1];
    } catch {
      return undefined; // storage is switched off
    }
  }

  const asked = [...new URLSearchParams(location.search)].reverse().find(([name]) => name.trim().toLowerCase() === "language")?.[1];
  const wishes = [asked, setting(), ...navigator.languages].map((tag) => tag?.trim().toLowerCase().split(/[-_.@]/)[0]);
  setLanguage(wishes.find((wish) => Object.hasOwn(words, wish)) ?? "en");
  return { say, setLanguage, fetchBeside };
})();

Object.assign(window, { setLanguage, fetchBeside }); // for internal/launch/browser
