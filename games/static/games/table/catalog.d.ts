// The globals of Django's JavaScriptCatalog.

declare function gettext(sentence: string): string;
declare function ngettext(one: string, many: string, count: number): string;
declare function interpolate(sentence: string, values: Record<string, string | number>, named: true): string;
