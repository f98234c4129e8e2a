// Prints what the page takes the presets to allow.

import * as presets from "../../service/web/page/js/game/presets.js";

console.log(JSON.stringify(presets));
