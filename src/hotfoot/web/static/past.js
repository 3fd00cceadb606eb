// A page about an encounter's past. It follows the live table, and calls its player back when they are wanted.

import "./calls.js";
import "./cue.js";
