export const HOOK = ["guard-hook","--host","claude"];
