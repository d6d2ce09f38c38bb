/** The extension's page. VS Code loads its images over https only, and never from the package. */

export const SCREENSHOT = "../docs/images/editor.png";
const POINTER =
  "For a screenshot and a short tour, run **Welcome: Open Walkthrough** and choose **Get Started with provlsp**.";

/** `address` is where the screenshot is published. Without one, the page points to the walkthrough, which has it. */
export function pageFrom(readme: string, address: string | undefined): string {
  if (!address) {
    return readme.replace(/^!\[.*$/m, POINTER);
  }
  if (!/^https:\/\/[^\s()<>]+$/.test(address)) {
    throw new Error(`PROVLSP_SCREENSHOT_URL is ${address}. Give an https address, without spaces or brackets.`);
  }
  return readme.replace(SCREENSHOT, () => address);
}
