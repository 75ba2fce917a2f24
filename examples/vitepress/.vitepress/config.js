export default {
  title: "Coroutines",
  head: [["script", { type: "module", src: "/coroscope/coroscope.js", "data-selector": "div.language-kotlin" }]],
  // Only for pages that write the element themselves.
  vue: { template: { compilerOptions: { isCustomElement: (tag) => tag === "coro-scope" } } },
  themeConfig: { search: { provider: "local" } },
};
