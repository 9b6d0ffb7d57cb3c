// The panel's own pixels, one to each of the canvas's.
const LIT = [214, 240, 255, 255];
const canvas = document.getElementById("oled");
const context = canvas.getContext("2d");

// Row by row in base64, eight pixels to a byte, with the leftmost in the top bit.
export function draw(pixels) {
  const bytes = atob(pixels);
  const picture = context.createImageData(canvas.width, canvas.height);
  for (let pixel = 0; pixel < canvas.width * canvas.height; pixel++) {
    if (bytes.charCodeAt(pixel >> 3) & (0x80 >> (pixel & 7))) picture.data.set(LIT, pixel * 4);
  }
  context.putImageData(picture, 0, 0);
}

// An OLED is still readable at its lowest contrast, and looks full from about half way up.
export function dim(contrast) {
  canvas.style.opacity = Math.min(1, 0.35 + contrast / 190);
}
