/* Reloads the page when --watch has written another. A page from a disk may not fetch files, but
 * it may run one: stamp.js gives the checksum of the newest preview. */
"use strict";
{
  const MILLISECONDS_BETWEEN_LOOKS = 150;
  const own = document.currentScript?.dataset.stamp;
  let looks = 0;

  const look = () => {
    const script = document.createElement("script");
    script.src = `stamp.js?${own}-${looks++}`;
    script.onload = script.onerror = () => {
      const newest = document.documentElement.dataset.stamp ?? own;
      script.remove();
      if (newest === own) {
        setTimeout(look, MILLISECONDS_BETWEEN_LOOKS);
      } else {
        location.reload();
      }
    };
    document.head.append(script);
  };
  setTimeout(look, MILLISECONDS_BETWEEN_LOOKS);
}
