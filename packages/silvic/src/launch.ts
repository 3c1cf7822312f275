export * from "@silvic/launch";
