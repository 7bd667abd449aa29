import { expect, test } from "@playwright/test";
import { BlobWriter } from "../../www/lib/export/blob-writer.ts";
import { avcLevel } from "../../www/lib/export/level.ts";
import { toYuv } from "../../www/lib/export/yuv.ts";

test("an H.264 level allows the size, the frame rate and the bit rate", () => {
  const videos = [
    [1280, 720, 30, 11e6],
    [1280, 720, 60, 11e6],
    [1920, 1080, 30, 19e6],
    [1080, 1920, 30, 25e6],
    [1920, 1080, 60, 40e6],
    [3840, 2160, 30, 40e6],
    [3840, 2160, 60, 40e6],
    [3840, 16, 30, 1e6],
  ];
  expect(videos.map((video) => avcLevel(...video))).toEqual([31, 32, 40, 41, 42, 51, 52, 40]);
});

test("colour bars have BT.709's limited-range values", () => {
  const bars = [
    [255, 255, 255],
    [0, 0, 0],
    [255, 0, 0],
    [0, 255, 0],
    [0, 0, 255],
  ];
  const values = bars.map((color) => [
    ...toYuv({
      width: 2,
      height: 2,
      data: Array(4)
        .fill([...color, 255])
        .flat(),
    }).slice(3),
  ]);
  expect(values).toEqual([
    [235, 128, 128],
    [16, 128, 128],
    [63, 102, 240],
    [173, 42, 26],
    [32, 240, 118],
  ]);
});

test("a file in parts can be written at its end, past that, and over what it has", async () => {
  const file = new BlobWriter();
  for (const [text, position] of [["abc"], ["def"], ["XY", 2], ["z", 7], ["123", 6], ["!"], ["A", 0]])
    await file.write([Buffer.from(text)], position);
  expect([await file.toBlob("").text(), file.size]).toEqual(["AbXYef123!", 10]);
});

test("a part for which the browser has no room stops the recording at once", async () => {
  const { arrayBuffer } = Blob.prototype;
  Blob.prototype.arrayBuffer = () => Promise.reject(new DOMException("", "NotReadableError"));
  const error = await new BlobWriter().write([Buffer.from("abc")]).catch((cause) => cause);
  Blob.prototype.arrayBuffer = arrayBuffer;
  expect(error?.code).toBe("limit");
});
