// The plain scalars that are coloured as constants.

export const CONSTANT = /^(?:[-+]?\d[\d_]*(?:\.\d*)?(?:e[-+]?\d+)?|0x[\da-f]+|true|false|null|~)$/i;
