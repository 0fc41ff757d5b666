/** Turns a battle's summary into a PNG, which every chat app shows, and hands it to the share sheet or saves it. */
import { toast } from "../live.js";
import { getPage } from "../live/network.js";

const SHARPNESS = 1.5;

/** @param {string} svg @returns {Promise<File>} */
async function asPng(svg) {
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const [width, height] = [image.width * SHARPNESS, image.height * SHARPNESS];
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d").drawImage(image, 0, 0, width, height);
  return new File([await new Promise((resolve) => canvas.toBlob(resolve))], "battle.png", { type: "image/png" });
}

/** @param {File} file */
function save(file) {
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name }).click();
}

document.addEventListener("click", async ({ target }) => {
  const button = target instanceof Element && target.closest("[data-picture]");
  if (!button) return;
  const reply = await getPage(button.getAttribute("data-picture"));
  if (reply?.status !== 200) return toast("The picture could not be fetched. Try again.");
  const file = await asPng(reply.text);
  // There is no share sheet over plain HTTP, and one may refuse to open so long after the tap.
  if (!navigator.canShare?.({ files: [file] })) return save(file);
  await navigator.share({ files: [file] }).catch((error) => error.name === "AbortError" || save(file));
});
