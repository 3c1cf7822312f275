#!/usr/bin/env node
import "@silvic/trainer/bin/silvic-train.js";
