// The features that a shared analysis does without.
import { feature as classroom } from "../classroom/feature";
import { feature as study } from "../study/feature";

export const features = [study, classroom];
