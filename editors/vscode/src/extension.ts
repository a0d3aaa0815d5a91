import { type ExtensionContext, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  context.subscriptions.push(
    workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("spellwright.path")) {
        await deactivate();
        await start();
      }
    }),
  );
  await start();
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) {
    await client.dispose();
  }
  client = undefined;
}

async function start(): Promise<void> {
  const command = workspace.getConfiguration("spellwright").get("path", "spellwright");
  // TOML goes by its pattern, since VS Code has no such language without another extension.
  const documentSelector = [
    { scheme: "file", language: "dfn" },
    { scheme: "file", pattern: "**/*.toml" },
  ];
  client = new LanguageClient("spellwright", "Spellwright", { command, args: ["lsp"] }, { documentSelector });
  try {
    await client.start();
  } catch {
    void window.showErrorMessage(`Cannot start "${command} lsp". Install Spellwright, or set spellwright.path.`);
  }
}
