import { cleanUp } from "@silvic/testkit";
import { afterEach } from "vitest";

afterEach(cleanUp);
