// Written in ES5 and loaded as a classic script, so that it runs in browsers too old for the rest.

// Safari has this from version 16, and many iPhones stop at 15.
if (!HTMLFormElement.prototype.requestSubmit) {
  HTMLFormElement.prototype.requestSubmit = function () {
    var button = this.appendChild(document.createElement("button"));
    button.hidden = true;
    button.click();
    this.removeChild(button);
  };
}

// The newest features that the pages cannot do without.
if (!(window.CSS && CSS.supports("selector(:has(a))") && CSS.supports("height", "1dvh"))) {
  document.addEventListener("DOMContentLoaded", function () {
    var notice = document.createElement("p");
    notice.className = "notice warning";
    notice.setAttribute("role", "alert");
    notice.textContent =
      "This browser is too old for Moderati, so some controls will not work. " +
      "It needs Safari or iOS 15.4, Chrome or Edge 108, or Firefox 121. Update it, or share your opponent's phone.";
    document.body.insertBefore(notice, document.body.firstChild);
  });
}
