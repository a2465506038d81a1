// Files in and out: downloads, the file picker, and pictures as PNG.

import { h } from "./dom.js";

const PICTURE_SIDE_IN_PIXELS = 1600;

/**
 * @param {Blob} blob
 * @param {string} title of the puzzle, which gives the file its name
 * @param {string} ending
 */
export function download(blob, title, ending) {
  const words = title
    .toLowerCase()
    .replace(/['’]/g, "")
    .match(/[\p{L}\p{N}]+/gu) ?? ["puzzle"];
  const href = URL.createObjectURL(blob);
  h("a", { href, download: words.join("-").slice(0, 60) + ending }).click();
  // Nothing tells us when the browser has finished reading it.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {string} text
 * @param {string} title
 */
export function downloadPuzzle(text, title) {
  download(new Blob([text], { type: "application/octet-stream" }), title, ".puzzle");
}

/**
 * @param {string} base64
 * @returns {ArrayBuffer}
 */
export function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index += 1) bytes[index] = text.charCodeAt(index);
  return bytes.buffer;
}

/** @param {string} base64 */
export function pdfBlob(base64) {
  return new Blob([bytesOf(base64)], { type: "application/pdf" });
}

/**
 * @param {Blob} file
 * @returns {Promise<string>}
 */
export function base64Of(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(new Error("That file could not be read."));
    reader.readAsDataURL(file);
  });
}

/**
 * Word processors take PNG far more readily than SVG.
 * @param {string} source an SVG file
 * @returns {Promise<Blob>}
 */
export async function pngOf(source) {
  const image = h("img", { src: `data:image/svg+xml,${encodeURIComponent(source)}` });
  await image.decode();
  const scale = PICTURE_SIDE_IN_PIXELS / Math.max(image.naturalWidth, image.naturalHeight);
  const [width, height] = [image.naturalWidth, image.naturalHeight].map((side) => Math.ceil(side * scale));
  const canvas = h("canvas", { width, height });
  canvas.getContext("2d")?.drawImage(image, 0, 0, width, height);
  return new Promise((resolve, reject) => {
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("The picture could not be made."))));
  });
}
