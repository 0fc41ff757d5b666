// On a slow network a page shows before its modules have run. A tap in that time is held, and made once they have.
// This is a classic script, so that it runs first.
(function () {
  var held = [];

  function hold(event) {
    var control = event.target.closest("[data-actions] :is(button, [type=checkbox], [type=radio])");
    if (!control) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    control.setAttribute("data-sent", "");
    if (held.indexOf(control) < 0) held.push(control);
  }

  addEventListener("click", hold, true);
  document.addEventListener("DOMContentLoaded", function () {
    removeEventListener("click", hold, true);
    held.forEach(function (control) {
      control.removeAttribute("data-sent");
      control.click();
    });
  });
})();
