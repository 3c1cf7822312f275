#!/usr/bin/env node
import "@silvic/launch/bin/silvic.js";
