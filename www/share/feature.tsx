import type { Feature } from "../app/slots";

export const feature: Feature = {};
