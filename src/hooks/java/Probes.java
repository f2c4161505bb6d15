package suspectra;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jacoco.agent.rt.internal.asm.Label;
import org.jacoco.agent.rt.internal.asm.Opcodes;
import org.jacoco.agent.rt.internal.core.internal.flow.ClassProbesAdapter;
import org.jacoco.agent.rt.internal.core.internal.flow.ClassProbesVisitor;
import org.jacoco.agent.rt.internal.core.internal.flow.IFrame;
import org.jacoco.agent.rt.internal.core.internal.flow.LabelInfo;
import org.jacoco.agent.rt.internal.core.internal.flow.MethodProbesVisitor;
import org.jacoco.agent.rt.internal.core.internal.instr.InstrSupport;

/**
 * The lines behind each of JaCoCo's probes in one class. JaCoCo's own analysis would read the class again for
 * every test. Wherever paths join there is a probe, so one path leads to each probe from those before it.
 */
final class Probes extends ClassProbesVisitor {
    final BitSet lines = new BitSet();
    /** The probes of the static initializer. */
    final BitSet loading = new BitSet();
    private final Map<Integer, Step> probes = new HashMap<>();
    private final List<Step> steps = new ArrayList<>();

    /** A place in a method, with the one that runs before it if no probe lies between them. */
    private static final class Step {
        int line;
        Step before;

        void addPath(BitSet ran) {
            for (Step step = this; step != null; step = step.before) {
                if (step.line > 0) {
                    ran.set(step.line);
                }
            }
        }
    }

    Probes(byte[] original) {
        InstrSupport.classReaderFor(original).accept(new ClassProbesAdapter(this, false), 0);
    }

    void addLinesOf(int probe, BitSet ran) {
        Step step = probes.get(probe);
        if (step != null) {
            step.addPath(ran);
        }
    }

    /** An exception skips the next probe. Its trace names the line, and the lines that lead there ran too. */
    void addLinesUpTo(int line, BitSet ran) {
        BitSet onEveryPath = null;
        for (Step step : steps) {
            if (step.line == line) {
                BitSet path = new BitSet();
                step.addPath(path);
                onEveryPath = onEveryPath == null ? path : onEveryPath;
                onEveryPath.and(path);
            }
        }
        if (onEveryPath != null) {
            ran.or(onEveryPath);
        }
    }

    @Override
    public void visitTotalProbeCount(int count) {}

    @Override
    public MethodProbesVisitor visitMethod(int access, String name, String type, String signature, String[] exceptions) {
        boolean isWritten = (access & Opcodes.ACC_SYNTHETIC) == 0 || name.startsWith("lambda$");
        return isWritten ? new Method(name.equals("<clinit>")) : null;
    }

    private final class Method extends MethodProbesVisitor {
        private final boolean isLoading;
        private final Map<Label, Step> labels = new HashMap<>();
        /** Null where nothing leads on from the instruction before. */
        private Step current;
        private int line;

        Method(boolean isLoading) {
            this.isLoading = isLoading;
        }

        @Override
        public void visitLabel(Label label) {
            Step step = stepAt(label);
            step.line = line;
            step.before = current == null ? step.before : current;
            current = step;
        }

        @Override
        public void visitLineNumber(int number, Label start) {
            line = number;
            stepAt(start).line = number;
            steps.add(stepAt(start));
            lines.set(number);
        }

        @Override
        public void visitProbe(int probe) {
            addProbe(probe);
            current = null;
        }

        @Override
        public void visitInsnWithProbe(int opcode, int probe) {
            visitProbe(probe);
        }

        @Override
        public void visitJumpInsn(int opcode, Label target) {
            stepAt(target).before = current;
            current = opcode == Opcodes.GOTO ? null : current;
        }

        @Override
        public void visitJumpInsnWithProbe(int opcode, Label target, int probe, IFrame frame) {
            addProbe(probe);
            current = opcode == Opcodes.GOTO ? null : current;
        }

        @Override
        public void visitTableSwitchInsn(int least, int most, Label otherwise, Label... targets) {
            addSwitch(otherwise, targets, false);
        }

        @Override
        public void visitLookupSwitchInsn(Label otherwise, int[] keys, Label[] targets) {
            addSwitch(otherwise, targets, false);
        }

        @Override
        public void visitTableSwitchInsnWithProbes(int least, int most, Label otherwise, Label[] targets, IFrame frame) {
            addSwitch(otherwise, targets, true);
        }

        @Override
        public void visitLookupSwitchInsnWithProbes(Label otherwise, int[] keys, Label[] targets, IFrame frame) {
            addSwitch(otherwise, targets, true);
        }

        private void addSwitch(Label otherwise, Label[] targets, boolean hasProbes) {
            for (int way = 0; way <= targets.length; way++) {
                Label target = way < targets.length ? targets[way] : otherwise;
                int probe = hasProbes ? LabelInfo.getProbeId(target) : LabelInfo.NO_PROBE;
                if (probe == LabelInfo.NO_PROBE) {
                    stepAt(target).before = current;
                } else {
                    addProbe(probe);
                }
            }
            current = null;
        }

        private void addProbe(int probe) {
            probes.put(probe, current);
            loading.set(probe, isLoading);
        }

        private Step stepAt(Label label) {
            return labels.computeIfAbsent(label, key -> new Step());
        }
    }
}
