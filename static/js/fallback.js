// Keeps a page going when its modules do not start, where <noscript> would not notice.
// This is a classic script in ES3, since the browsers that need it can parse nothing newer.

(function () {
  var GIVE_UP_MS = 45000, LEAVING_MS = 20000;
  var root = document.documentElement, tag = document.getElementById("fallback");
  var refreshMs = 1000 * tag.getAttribute("data-refresh"), styles = tag.getAttribute("data-styles");
  var nextPage = tag.getAttribute("data-to"), timer;

  function hasStarted() {
    return tag.hasAttribute("data-htmx-only") ? !!window.htmx : /scripted/.test(root.className);
  }

  function reloadIn(ms) {
    clearTimeout(timer);
    if (!refreshMs) return;
    timer = setTimeout(function () {
      if (hasStarted()) return;
      if (nextPage) location.assign(nextPage);
      else location.reload();
    }, ms);
  }

  function addPlainStyles() {
    if (!styles) return;
    var link = document.createElement("link");
    link.rel = "stylesheet";
    link.href = styles;
    tag.parentNode.appendChild(link);
    styles = null;
  }

  function canDrawTheTable() {
    return window.CSS && CSS.supports && CSS.supports("inset", "0") && CSS.supports("selector(:is(a))");
  }

  function judge() {
    if (styles && !canDrawTheTable()) {
      for (var index = 0; index < document.styleSheets.length; index++) document.styleSheets[index].disabled = true;
      root.className += " basic";
      addPlainStyles();
    }
    if (hasStarted()) return;
    addPlainStyles();
    reloadIn(refreshMs);
  }

  function leadsAway(element) {
    if (!element || element.disabled) return false;
    return element.tagName === "A" || element.type === "submit" || leadsAway(element.parentNode);
  }

  // A download that hangs holds back the load event too.
  reloadIn(GIVE_UP_MS);
  if (document.readyState === "complete") judge();
  else window.addEventListener("load", judge, false);

  // A reload would cancel the request that a tap has just begun.
  document.addEventListener("click", function (event) {
    if (leadsAway(event.target)) reloadIn(LEAVING_MS);
  }, false);
})();
