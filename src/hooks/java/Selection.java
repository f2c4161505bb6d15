package suspectra;

import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.launcher.PostDiscoveryFilter;

/** Leaves out the methods that the plan does not ask for. Launchers before 1.7 do not load it. */
public final class Selection implements PostDiscoveryFilter {
    public Selection() {}

    @Override
    public FilterResult apply(TestDescriptor node) {
        boolean isMethod = !node.isRoot() && node.getChildren().isEmpty();
        return FilterResult.includedIf(!isMethod || Listener.allows(node.getUniqueId().toString()));
    }
}
