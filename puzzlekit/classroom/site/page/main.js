// Starts a plain site. A room starts with room/page/pupil.js instead.

import { start } from "./page.js";
import { askWho, presentPupil } from "./pupils.js";

start({ askWho, presentPupil });
