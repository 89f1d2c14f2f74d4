package dev.batchagg.job;

import dev.batchagg.error.InvalidJobException;
import dev.batchagg.io.storage.Storage;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/** Reads a job from YAML. It works on nodes, so that {@code 01001}, {@code 1.50} and {@code null} stay as written. */
final class JobFile {
    private final String file;

    private JobFile(String file) {
        this.file = file;
    }

    static Job read(String file, Configuration hadoop) {
        Path path = Storage.resolve(file, hadoop);
        try (InputStream in = Storage.fileSystem(path, hadoop).open(path)) {
            Optional<Node> root =
                    new Compose(LoadSettings.builder().setLabel(file).build()).composeInputStream(in);
            return root.isPresent() ? new JobFile(file).job(root.get()) : Job.EMPTY;
        } catch (FileNotFoundException e) {
            throw new InvalidJobException("Cannot find the --job file " + file + ".", e);
        } catch (IOException | YamlEngineException e) {
            String reason = e.getCause() instanceof CharacterCodingException ? "save it as UTF-8." : e.getMessage();
            throw new InvalidJobException("Cannot read the --job file " + file + ": " + reason, e);
        }
    }

    private Job job(Node root) {
        if (!(root instanceof MappingNode mapping)) {
            throw invalid(root, "expected lines such as \"input: sales.csv\".");
        }
        Map<String, Option> known = OptionGroup.byName();
        Set<String> seen = new HashSet<>();
        Job job = Job.EMPTY;
        for (NodeTuple entry : mapping.getValue()) {
            String key = scalar(entry.getKeyNode());
            Option option = known.get(key);
            if (option == null) {
                throw invalid(entry.getKeyNode(), OptionGroup.noSuchOption(key));
            }
            if (!seen.add(key)) {
                throw invalid(entry.getKeyNode(), "\"" + key + "\" is there twice. Several values go in one list.");
            }
            List<String> values = values(option, entry.getValueNode());
            try {
                job = job.with(option, values);
            } catch (InvalidJobException e) {
                throw invalid(entry.getValueNode(), String.valueOf(e.getMessage()));
            }
        }
        return job;
    }

    private List<String> values(Option option, Node node) {
        List<String> values = new ArrayList<>();
        if (node instanceof SequenceNode sequence) {
            for (Node item : sequence.getValue()) {
                values.add(scalar(item));
            }
        } else if (node instanceof MappingNode mapping) {
            // Values that are pairs can be written as a mapping: "types: {id: int}" is "types: id:int".
            String joint = option.label().contains("=") ? "=" : ":";
            if (!option.label().contains(joint)) {
                throw invalid(
                        node, "\"" + option.name() + "\" takes text. Put quotes around text with a colon or a brace.");
            }
            for (NodeTuple entry : mapping.getValue()) {
                for (String value : values(option, entry.getValueNode())) {
                    values.add(scalar(entry.getKeyNode()) + joint + value);
                }
            }
        } else if (!(node instanceof ScalarNode empty
                && empty.isPlain()
                && empty.getValue().isEmpty())) {
            values.add(scalar(node));
        }
        return values;
    }

    private String scalar(Node node) {
        if (node instanceof ScalarNode scalar) {
            return scalar.getValue();
        }
        throw invalid(node, "expected text. Put quotes around text with a colon or a bracket.");
    }

    private InvalidJobException invalid(Node node, String reason) {
        int line = node.getStartMark().orElseThrow().getLine() + 1;
        return new InvalidJobException("Invalid --job file " + file + ", line " + line + ": " + reason);
    }
}
