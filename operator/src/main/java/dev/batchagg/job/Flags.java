package dev.batchagg.job;

import static java.util.Objects.requireNonNull;

import dev.batchagg.error.InvalidJobException;
import dev.batchagg.io.input.ColumnNames;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/**
 * A parsed command line.
 *
 * @param given the flags alone, without the job file
 */
public record Flags(Job given) {
    public static final Option JOB = Option.of(
            "job",
            Option.Kind.PATH,
            "FILE",
            "A YAML file of options, under the flags' names. A flag replaces what the file says.");

    /** Reads the options of a job, {@code --job} and a command's own options. */
    public static Flags parse(List<String> arguments, List<Option> own) {
        Map<String, Option> known = OptionGroup.byName();
        known.put(JOB.name(), JOB);
        for (Option option : own) {
            known.put(option.name(), option);
        }
        CommandSpec command = CommandSpec.create().interpolateVariables(false);
        for (Option option : known.values()) {
            command.addOption(specification(option).build());
        }
        // "@numeric" is a list of columns, not a file of arguments.
        CommandLine parser = new CommandLine(command)
                .setExpandAtFiles(false)
                .setEndOfOptionsDelimiter("\0")
                .setAllowOptionsAsOptionParameters(true)
                .setOverwrittenOptionsAllowed(true);
        requireValues(arguments, command);
        try {
            Job job = Job.EMPTY;
            for (OptionSpec matched :
                    parser.parseArgs(arguments.toArray(new String[0])).matchedOptionsSet()) {
                Option option = requireNonNull(known.get(matched.longestName().substring(2)));
                job = option.kind() == Option.Kind.SWITCH
                        ? job.with(option, String.valueOf(matched.<Boolean>getValue()))
                        : job.with(option, matched.originalStringValues());
            }
            return new Flags(job);
        } catch (UnmatchedArgumentException e) {
            throw unknown(e.getUnmatched().get(0), known.keySet());
        } catch (ParameterException e) {
            throw new InvalidJobException("Invalid arguments: " + e.getMessage(), e);
        }
    }

    /** The option as picocli knows it. Annotations would describe it a second time, and are slow to read. */
    public static OptionSpec.Builder specification(Option option) {
        OptionSpec.Builder builder = OptionSpec.builder(option.flag());
        return option.kind() == Option.Kind.SWITCH
                ? builder.type(boolean.class)
                : builder.type(String.class).arity("1").paramLabel(option.label());
    }

    /** A value may look like a flag only after an equals sign. Otherwise it is a flag, and the value was forgotten. */
    private static void requireValues(List<String> arguments, CommandSpec command) {
        for (int i = 0; i < arguments.size(); i++) {
            OptionSpec flag = command.optionsMap().get(arguments.get(i));
            if (flag != null
                    && flag.arity().min() > 0
                    && (i + 1 == arguments.size()
                            || command.optionsMap()
                                    .containsKey(arguments.get(i + 1).split("=", 2)[0]))) {
                throw new InvalidJobException("Invalid " + flag.longestName() + ": it needs a value.");
            }
        }
    }

    private static InvalidJobException unknown(String argument, Set<String> names) {
        if (!argument.startsWith("-")) {
            return new InvalidJobException("Invalid argument \"" + Secrets.inSetting(argument)
                    + "\": no flag takes it. Put commas between columns, "
                    + "quotes around text with spaces or globs, and --input before each path.");
        }
        String flag = argument.split("=", 2)[0];
        String nearest = new ColumnNames(List.copyOf(names))
                .closest(flag.replaceFirst("^-+", ""))
                .orElse(null);
        return new InvalidJobException("Invalid flag " + flag + ". "
                + (nearest == null ? "--help lists the flags." : "Did you mean --" + nearest + "?"));
    }

    /** The job: these flags over the job file. */
    public Job job() {
        Job job = Job.EMPTY;
        for (Option option : given.options()) {
            job = job.with(option, given.values(option));
        }
        String file = given.value(JOB);
        return file == null ? job : job.over(JobFile.read(file, new Configuration()));
    }

    /** A job with the {@code --summary} of arguments that are otherwise wrong, if it can be made out. */
    public static Job salvage(List<String> arguments) {
        for (Option option : List.of(OutputOptions.SUMMARY, JOB)) {
            for (int i = 0; i < arguments.size(); i++) {
                if (arguments.get(i).split("=", 2)[0].equals(option.flag())) {
                    int end = Math.min(arguments.size(), i + (arguments.get(i).contains("=") ? 1 : 2));
                    try {
                        return parse(arguments.subList(i, end), List.of()).job();
                    } catch (InvalidJobException e) {
                        return Job.EMPTY;
                    }
                }
            }
        }
        return Job.EMPTY;
    }

    public boolean isOn(Option option) {
        return given.isOn(option);
    }

    public <E extends Enum<E>> E choice(Option option, E[] constants) {
        return given.choice(option, constants);
    }
}
