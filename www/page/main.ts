import "motefx";
import type { MoteFxElement } from "motefx";
import { byId, say } from "./dom.js";
import { applyScene } from "./scene/apply.js";
import { Store } from "./scene/store.js";
import { keepScene, storedScene } from "./share/keep.js";
import { setUpExport } from "./ui/export.js";
import { setUpHandle } from "./ui/handle.js";
import { setUpLayers } from "./ui/layers.js";
import { setUpParameters } from "./ui/parameters.js";
import { setUpPickers } from "./ui/pickers.js";
import { setUpPicture } from "./ui/picture.js";
import { setUpSettings } from "./ui/settings.js";
import { setUpShader } from "./ui/shader.js";
import { setUpSharing } from "./ui/share.js";
import { setUpTransport } from "./ui/transport.js";

const store = new Store(await storedScene());
const player = Object.assign(document.createElement("mote-fx") as MoteFxElement, { id: "preview" });

player.addEventListener("error", (event) => say(event.detail.message));
byId("dismiss").onclick = () => say("");
store.watch(() => applyScene(player, store.scene));
byId("frame").prepend(player);

setUpTransport(player, setUpParameters(store, player));
setUpPickers(store, player);
setUpLayers(store);
setUpHandle(store);
setUpShader(store);
setUpPicture(store);
setUpSettings(store);
setUpSharing(store);
setUpExport(store, player);
await keepScene(store);
