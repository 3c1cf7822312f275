export * from "@silvic/trainer";
