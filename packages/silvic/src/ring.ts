export * from "@silvic/ring";
