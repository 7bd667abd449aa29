// Comparisons that work on `{ width, height, data }` in a page and in Node alike.

export function difference(a, b) {
  if (a.width !== b.width || a.height !== b.height)
    throw new Error(`${a.width}x${a.height} against ${b.width}x${b.height}`);
  let sum = 0;
  let max = 0;
  for (let index = 0; index < a.data.length; index++) {
    const step = Math.abs(a.data[index] - b.data[index]);
    sum += step;
    if (step > max) max = step;
  }
  return { mean: sum / (a.data.length * 0.75), max };
}

export function pixelAt({ width, data }, x, y) {
  const start = (Math.floor(y) * width + Math.floor(x)) * 4;
  return [...data.subarray(start, start + 4)];
}

export function share({ data }, matches) {
  let count = 0;
  for (let index = 0; index < data.length; index += 4) {
    if (matches(data[index], data[index + 1], data[index + 2], data[index + 3])) count++;
  }
  return count / (data.length / 4);
}

/** The centre of the pixels that match, from 0 to 1. */
export function centreOf({ width, height, data }, matches) {
  let [x, y, count] = [0, 0, 0];
  for (let index = 0; index < width * height; index++) {
    const at = index * 4;
    if (!matches(data[at], data[at + 1], data[at + 2], data[at + 3])) continue;
    x += (index % width) + 0.5;
    y += Math.floor(index / width) + 0.5;
    count++;
  }
  return { x: x / count / width, y: y / count / height, count };
}

export function brightness({ data }) {
  let sum = 0;
  for (let index = 0; index < data.length; index += 4) {
    sum += ((0.2126 * data[index] + 0.7152 * data[index + 1] + 0.0722 * data[index + 2]) * data[index + 3]) / 255;
  }
  return sum / (data.length / 4);
}

/** Whether there is more to see than one flat colour. */
export function hasDetail(image) {
  const [red, green, blue] = image.data;
  return share(image, (r, g, b) => Math.abs(r - red) + Math.abs(g - green) + Math.abs(b - blue) > 40) > 0.001;
}

export function crop({ width, data }, x, y, size) {
  const part = new Uint8Array(size[0] * size[1] * 4);
  for (let row = 0; row < size[1]; row++) {
    const start = ((y + row) * width + x) * 4;
    part.set(data.subarray(start, start + size[0] * 4), row * size[0] * 4);
  }
  return { width: size[0], height: size[1], data: part };
}

/** Which frame of a clip from media.js this is. */
export function stepOf(image) {
  return Math.round((pixelAt(image, 9, 9)[0] - 16) / 16);
}
