export const MAX_MEBIBYTES = 256;
export const MAX_DEPTH = 500;

export const INPUT_HELP: string = `
Input is a request body, a bare array of items or JSON Lines, in UTF-8 or UTF-16,
of at most ${MAX_MEBIBYTES} MiB and ${MAX_DEPTH} levels of nesting.`;
