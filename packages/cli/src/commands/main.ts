import { Command, CommanderError } from 'commander';
import { type Io, Terminal } from '../terminal/terminal.js';
import { asLines } from '../terminal/text.js';
import { CATALOGUE } from './catalogue.js';
import { failureOf } from './failure.js';
import { Exit, type Flags } from './invocation.js';
import { addChecked, db } from './options.js';

const FOOTER = `
Examples:
  export BACKSTEP_DB=sqlite:app.db
  backstep list --status frozen
  backstep go-back order-17 --to price

Exit codes: 0 done, 1 failed or refused, 2 wrong usage, 3 stored but not yet carried out.`;

/** Runs one command line, and resolves with its exit code. */
export async function main(argv: readonly string[], io: Io): Promise<number> {
  let code: number = Exit.done;
  const wantsJson = argv.includes('--json');
  const program = new Command('backstep')
    .description('Look into durable processes, and move them on or take them back.')
    .addOption(db)
    .addHelpText('after', FOOTER)
    .configureOutput({
      writeOut: (text) => io.stdout.write(text),
      writeErr: (text) => io.stderr.write(asLines(text)),
      outputError(text, write) {
        const error = { code: 'INVALID_USAGE', message: text.replace(/^error: /, '').trim() };
        write(wantsJson ? `${JSON.stringify({ error })}\n` : text);
      },
    })
    .enablePositionalOptions()
    .showHelpAfterError(!wantsJson && 'Add --help for the options and examples.')
    .exitOverride();
  for (const { usage, summary, options, examples, load } of CATALOGUE) {
    const command = program.command(usage).description(summary);
    for (const option of options) addChecked(command, option, argv);
    const lines = examples.map((example) => `  backstep ${command.name()} ${example}`);
    command.addHelpText('after', ['\nExamples:', ...lines].join('\n')).action(async () => {
      const flags = { ...program.opts<Flags>(), ...command.opts<Flags>() };
      const terminal = new Terminal(io, flags.json === true);
      try {
        code = (await (await load())({ args: command.args, flags, terminal })) ?? Exit.done;
      } catch (thrown) {
        const error = failureOf(thrown);
        terminal.note(flags.json ? JSON.stringify({ error }) : `${error.code}: ${error.message}`);
        code = /^INVALID_(USAGE|OPTION|DURATION|JSON)$/.test(error.code) ? Exit.usage : Exit.failed;
      }
    });
  }
  try {
    await program.parseAsync(argv, { from: 'user' });
    return code;
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    return error.exitCode === 0 ? Exit.done : Exit.usage;
  }
}
