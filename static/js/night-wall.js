// The wall stays where it is, even when whoever opened it is called to a table.

import { keepLive } from "./night-live.js";

keepLive(() => {});
